{{ config(materialized='ephemeral') }}

with late_outcomes as (
    select
        excluded_reason,
        count(*) as n_documents
    from {{ ref('late_documents') }}
    group by excluded_reason
),

late as (
    select
        cast(sum(n_documents) as bigint) as n_records,
        coalesce(max(n_documents) filter (where excluded_reason is null), 0) as n_scored,
        string_agg(format('{:,} {}', n_documents, excluded_reason), ', ' order by excluded_reason) as exclusions
    from late_outcomes
),

term_matches as (
    select
        model_id,
        {{ stable_avg('matched_weight') }} as matched_weight
    from {{ ref('imported_topics') }}
    group by model_id
)

select
    1 as place,
    format('{:,} of {:,} late documents are scored, without refitting', n_scored, n_records)
    || coalesce('; left out: ' || exclusions, '') || '.' as finding
from late
where n_records > 0
union all
select
    2 as place,
    concat_ws(
        ' ',
        format('The imported model {} has {} topics, and shares for {:,} documents.', model_id, k, n_with_shares),
        format('Ids in its file that are not in the corpus: {:,}.', nullif(n_unmatched_ids, 0)),
        format('Documents that its file lacks: {:,}.', nullif(n_not_in_file, 0)),
        format('Outliers without a topic: {:,}.', nullif(n_outliers, 0)),
        format('Rows scaled to sum to 1: {:,}.', nullif(n_rescaled, 0)),
        case
            when matched_weight < 0.8
                then format('Only {:.0f}% of its term weight is in the vocabulary here.', 100 * matched_weight)
        end
    ) as finding
from {{ ref('imported_models') }}
inner join term_matches using (model_id)
