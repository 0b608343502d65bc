-- One row per model and split. The order of models follows from the training citations alone, as in the funnel.
with totals as (
    select
        model_id,
        split,
        count(*) as k,
        count(*) filter (where is_small) as n_small_topics,
        cast(sum(n_citations) as bigint) as n_citations,
        avg(cosine order by topic) as cosine,
        avg(shuffled_cosine order by topic) as shuffled_cosine,
        sum(n_same_topic) / nullif(sum(n_citations), 0) as same_topic_share,
        sum(n_citations * n_received) / nullif(sum(n_citations) * sum(n_citations), 0) as by_chance
    from {{ ref('citation_topic_fit') }}
    group by model_id, split
),

corrected as (
    select
        *,
        (same_topic_share - by_chance) / nullif(1 - by_chance, 0) as kappa,
        sqrt(by_chance / nullif(1 - by_chance, 0) / n_citations) as chance_error,
        coalesce(kappa > 3 * chance_error, false) as beats_chance
    from totals
),

ranked as (
    select
        model_id,
        beats_chance and 2 * n_small_topics < k as is_eligible,
        row_number() over (
            order by is_eligible desc, n_small_topics asc, kappa desc nulls last, model_id asc
        ) as training_rank
    from corrected
    where split = 'train'
)

select
    model_id,
    corrected.split,
    corrected.n_citations,
    corrected.cosine,
    corrected.shuffled_cosine,
    corrected.same_topic_share,
    corrected.by_chance as shuffled_same_topic_share,
    corrected.kappa,
    corrected.chance_error,
    corrected.beats_chance,
    corrected.n_small_topics,
    ranked.is_eligible,
    ranked.training_rank,
    case
        when corrected.n_citations = 0 then 'the split has no citations'
        when corrected.kappa is null then 'every citation lies within one topic'
    end as missing_reason
from corrected
inner join ranked using (model_id)
order by model_id, corrected.split
