-- One row per model and code that has no significant, positive topic.
select
    model_id,
    code,
    codes.n_coded,
    matches.best_topic,
    matches.tjur_r2,
    whole.tjur_r2_cv as model_tjur_r2_cv,
    case
        when matches.missing_reason is not null then matches.missing_reason
        when codes.is_rare then 'the code is on fewer than ten documents'
        when whole.is_significant then 'only the topics together predict it'
        else 'no topic predicts it'
    end as reason
from {{ ref('code_matches') }} as matches
inner join {{ ref('code_model_fit') }} as whole using (model_id, code)
inner join {{ ref('codes') }} as codes using (code)
where not matches.is_recovered
order by model_id asc, codes.n_coded desc, code asc
