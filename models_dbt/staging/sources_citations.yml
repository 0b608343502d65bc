sources:
  - name: fitted
    tables:
      - {name: citations, description: Each citation's split or its reason for having none.}
      - {name: funnel_scores, description: Each candidate's training scores at each stage that it reached.}
      - {name: funnel_stages, description: Each stage's criterion and survivors.}
      - {name: weight_trials, description: The validation kappa of each trial of the prior's weight.}
      - {name: citation_weight, description: The weight that the guided models use.}
