sources:
  - name: fitted
    tables:
      - {name: k_scores, description: Each statistic of the model of each size that is fitted without one fold.}
      - {name: k_smooths, description: LOESS through each statistic's mean and through its change with k.}
  - name: raw
    tables:
      - {name: topic_labels, description: The rows of topic_labels.csv with the fit that each was written for.}
