models:
  - name: findings
    description: The study's main findings in words, as a run prints them.
    columns:
      - {name: position, description: The reading order.}
      - {name: subject, description: The part of the study that the line is about.}
      - {name: finding, description: One sentence or two.}

  - name: runs
    description: One row per past run. A run that found nothing changed, or was killed, leaves none.
    columns:
      - {name: run_id, description: The run's number.}
      - {name: started_at, description: When it started; in UTC.}
      - {name: seconds, description: How long it took until publishing.}
      - {name: outcome, description: "published, bad input or failed."}
      - {name: jobs_done, description: Jobs that were not already in the warehouse.}
      - {name: inputs, description: SHA-256 of each input file; a map by name.}
      - {name: versions, description: The versions of topicproof and its main libraries; a map by name.}
      - {name: timings, description: Seconds per stage; a map by name.}

  - name: align_models
    description: "The macro align_models(first, second): each topic of one model beside its nearest in another."
