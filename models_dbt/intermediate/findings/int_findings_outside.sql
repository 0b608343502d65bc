{{ config(materialized='ephemeral') }}

select
    1 as place,
    '' as finding
where false
