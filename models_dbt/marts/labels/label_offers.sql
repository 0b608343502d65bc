-- One row per topic and labeller (NULL for the final label) that lacks a label which another fit can offer.
{% set n_words, least_similarity = 20, 0.5 %}

with labels as (
    select * from {{ ref('topic_labels') }}
),

labelled_words as (
    select
        file_row,
        unnest(string_split(topic_words, ' ')) as term,
        generate_subscripts(string_split(topic_words, ' '), 1) as rank,
        len(string_split(topic_words, ' ')) as n_words
    from labels
),

-- A word weighs 1 / rank, as its probability roughly does. This is the Bhattacharyya coefficient of those weights.
similarities as (
    select
        labelled_words.file_row,
        terms.model_id,
        terms.topic,
        round(
            {{ stable_sum('1 / sqrt(labelled_words.rank * terms.probability_rank)') }}
            / list_sum(list_transform(generate_series(1, max(labelled_words.n_words)), lambda place: 1 / place)),
            6
        ) as similarity
    from labelled_words
    inner join {{ ref('topic_top_terms') }} as terms on labelled_words.term = terms.term
    where terms.probability_rank <= {{ n_words }}
    group by labelled_words.file_row, terms.model_id, terms.topic
),

-- A label goes to one topic of a model, even if its topic has split.
best_topics as (
    select * from similarities
    where similarity >= {{ least_similarity }}
    qualify row_number() over (partition by file_row, model_id order by similarity desc, topic asc) = 1
)

select
    best_topics.model_id,
    best_topics.topic,
    labels.labeller,
    labels.label,
    best_topics.similarity,
    labels.model_id as from_model_id,
    labels.topic as from_topic,
    labels.status as from_status
from best_topics
inner join labels on best_topics.file_row = labels.file_row
anti join labels as own
    on
        own.status = 'current'
        and best_topics.model_id = own.model_id
        and best_topics.topic = own.topic
        and lower(labels.labeller) is not distinct from lower(own.labeller)
qualify
    row_number() over (
        partition by best_topics.model_id, best_topics.topic, lower(labels.labeller)
        order by best_topics.similarity desc, labels.file_row desc
    ) = 1
order by best_topics.model_id, best_topics.topic, labels.labeller
