-- Table 3 of Miner et al.: one row per code and alternative to the preferred model.
with fits as (
    select
        fit.*,
        models.configuration,
        models.is_preferred,
        models.is_representative
    from {{ ref('code_model_fit') }} as fit
    inner join {{ ref('models') }} as models on fit.model_id = models.model_id
)

select
    preferred.code,
    preferred.model_id as preferred_model,
    alternative.model_id as alternative_model,
    preferred.tjur_r2 as preferred_r2,
    alternative.tjur_r2 as alternative_r2,
    alternative.tjur_r2 / nullif(preferred.tjur_r2, 0) as ratio,
    preferred.tjur_r2_cv as preferred_r2_cv,
    alternative.tjur_r2_cv as alternative_r2_cv,
    preferred.is_significant as preferred_is_significant,
    alternative.is_significant as alternative_is_significant,
    preferred.above_simulated as preferred_above_simulated,
    alternative.above_simulated as alternative_above_simulated
from fits as preferred
inner join fits as alternative
    on preferred.code = alternative.code and preferred.configuration != alternative.configuration
where preferred.is_preferred and alternative.is_representative
order by alternative_model asc, preferred_r2 desc, preferred.code asc
