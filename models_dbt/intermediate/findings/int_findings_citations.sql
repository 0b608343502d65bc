{{ config(materialized='ephemeral') }}

with links as (
    select
        cast(sum(n_links) as bigint) as n_read,
        cast(sum(n_links) filter (where outcome = 'training') as bigint) as n_training,
        cast(coalesce(sum(n_links) filter (where outcome = 'held out'), 0) as bigint) as n_held_out,
        string_agg(format('{} ({:,})', outcome, n_links), ', ' order by n_links desc, outcome asc)
        filter (where not is_used and n_links > 0) as losses
    from {{ ref('citation_counts') }}
),

kappas as (
    select
        max(mean_held_out_kappa) filter (where method = 'unguided') as unguided,
        max(mean_held_out_kappa) filter (where method = 'citation funnel') as funnel,
        max(mean_held_out_kappa) filter (where method = 'citation prior') as guided,
        bool_or(fit.beats_chance) as any_beats_chance
    from {{ ref('citation_comparison') }}
    inner join {{ ref('citation_fit') }} as fit using (model_id)
    where fit.split = 'held_out'
    having count(*) > 0
)

select
    1 as place,
    format('Of {:,} citation links, {:,} are for training and {:,} are held out', n_read, n_training, n_held_out)
    || coalesce('; left out: ' || losses, '') || '.' as finding
from links
where n_read > 0
union all
select
    2 as place,
    coalesce(
        format(
            'Held-out citations stay within a topic with a kappa of {:.2f} in unguided runs, '
            || '{:.2f} after the funnel and {:.2f} with the citation prior.',
            unguided, funnel, guided
        ) || case when any_beats_chance then '' else ' None of these is clearly above chance.' end,
        'Too few citations are held out to compare guided models with unguided ones.'
    ) as finding
from kappas
union all
select
    3 as place,
    'Guidance brought no clear gain on validation citations, so the prior has a weight of 0 and steers nothing.'
        as finding
from {{ ref('citation_weights') }}
where is_used and weight = 0 and n_starts > 0
