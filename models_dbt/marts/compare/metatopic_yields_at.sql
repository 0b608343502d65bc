-- One row per metatopic at `threshold` and configuration: how many of its runs yield the metatopic.
{{ config(
    materialized='table_function', parameters=['threshold'], persist_docs={'relation': false, 'columns': false}
) }}

with members as (
    select
        members.metatopic,
        model_id,
        models.configuration
    from {{ ref('metatopic_members_at') }}(threshold) as members
    inner join {{ source('fitted', 'models') }} as models using (model_id)
),

configurations as (
    select
        configuration,
        count(distinct model_id) as n_runs
    from members
    group by configuration
),

yields as (
    select
        metatopic,
        configuration,
        configurations.n_runs,
        count(distinct members.model_id) as n_yielding
    from (select distinct members.metatopic from members) as metatopics
    cross join configurations
    left join members using (metatopic, configuration)
    group by metatopic, configuration, configurations.n_runs
)

select
    metatopic,
    configuration,
    n_runs,
    n_yielding,
    n_yielding / n_runs as share,
    {{ wilson('n_yielding', 'n_runs', '-') }} as share_low,
    {{ wilson('n_yielding', 'n_runs', '+') }} as share_high
from yields
order by metatopic, configuration
