{{ config(materialized='ephemeral') }}

with preferred as (
    select
        model_id,
        k
    from {{ ref('models') }}
    where is_preferred
),

matches as (
    select matches.*
    from {{ ref('code_matches') }} as matches
    inner join preferred using (model_id)
),

strongest as (
    select
        matches.code,
        matches.tjur_r2,
        topics.name
    from matches
    inner join {{ ref('topics') }} as topics
        on matches.model_id = topics.model_id and matches.best_topic = topics.topic
    where matches.is_recovered
    order by matches.tjur_r2 desc, matches.code asc
    limit 1
),

missed as (
    select
        missed.code,
        missed.n_coded
    from {{ ref('unrecovered_codes') }} as missed
    inner join preferred using (model_id)
    where missed.n_coded > 0
    order by missed.n_coded desc, missed.code asc
    limit 3
)

select
    1 as place,
    format(
        '{} of {} codes have a significant, positive topic, and {} of {} topics match a code.',
        count(*) filter (where is_recovered),
        count(*),
        (select k from preferred)
        - (select count(*) from {{ ref('unmatched_topics') }} inner join preferred using (model_id)),
        (select k from preferred)
    ) as finding
from matches
having count(tjur_r2) > 0
union all
select
    1 as place,
    'No code can be tested: each is on none of the tested documents, or on all of them.' as finding
from matches
having count(*) > 0 and count(missing_reason) = count(*)
union all
select
    2 as place,
    format('The strongest match is "{}" with topic {} (Tjur R2 {:.2f}).', code, name, tjur_r2) as finding
from strongest
union all
select
    3 as place,
    'The commonest codes without a topic: '
    || string_agg('"' || code || '"', ', ' order by n_coded desc, code asc) || '.' as finding
from missed
having count(*) > 0
