name: topicproof
profile: topicproof
require-dbt-version: ">=1.10.0"

model-paths: [staging, intermediate, marts]
macro-paths: [macros]
test-paths: [tests]

flags:
  send_anonymous_usage_stats: false

models:
  topicproof:
    +materialized: table
    +persist_docs: {relation: true, columns: true}
