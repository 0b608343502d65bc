{{ config(materialized='ephemeral') }}

with names as (
    select
        model_id,
        topics.topic,
        topics.name
    from {{ ref('topics') }} as topics
    inner join {{ ref('models') }} as models using (model_id)
    where models.is_preferred
),

differences as (
    select
        differences.*,
        names.name
    from {{ ref('group_differences') }} as differences
    inner join names using (model_id, topic)
    where differences.other_value is null
),

clearest_difference as (
    select
        format(
            ' The clearest: topic "{}" is {:.1f} points {} where {} is "{}" than elsewhere '
            || '(interval {:+.1f} to {:+.1f}).',
            name, 100 * abs(difference), if(difference > 0, 'higher', 'lower'), field, value,
            100 * lower_limit, 100 * upper_limit
        ) as sentence
    from differences
    where is_significant
    order by difference > 0 desc, lower_limit desc, field asc, value asc, topic asc
    limit 1
),

trends as (
    select
        trends.*,
        names.name,
        dates.period,
        100 * epoch(cast('1 ' || dates.period as interval)) / epoch(interval 1 year) as points
    from {{ ref('topic_trends') }} as trends
    inner join names using (model_id, topic)
    inner join {{ ref('group_fields') }} as dates on dates.period is not null
),

steepest_trend as (
    select
        format(
            ' The steepest: topic "{}" {} by {:.2f} points a {} (interval {:+.2f} to {:+.2f}).',
            name, if(change_per_year > 0, 'rises', 'falls'), points * abs(change_per_year), period,
            points * lower_limit, points * upper_limit
        ) as sentence
    from trends
    where is_significant
    order by abs(change_per_year) desc, topic asc
    limit 1
)

select
    1 as place,
    format(
        'Topics that differ beyond chance by {}: {} of {}.',
        if(count(distinct field) = 1, min(field), format('any of {} metadata columns', count(distinct field))),
        count(distinct topic) filter (where is_significant), count(distinct topic)
    ) || coalesce((select clearest_difference.sentence from clearest_difference), '') as finding
from differences
having count(*) > 0
union all
select
    2 as place,
    format('Topics that rise or fall over time beyond chance: {} of {}.', count_if(is_significant), count(*))
    || coalesce((select steepest_trend.sentence from steepest_trend), '') as finding
from trends
having count(*) > 0
union all
select
    3 as place,
    format('The groups by {} that the settings ask for are not made: {}.', field, skipped_reason) as finding
from {{ ref('group_fields') }}
where is_named and skipped_reason is not null
