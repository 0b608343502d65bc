models:
  - name: findings
    description: The study's main findings in words, as a run prints them.
    columns:
      - {name: position, description: The reading order.}
      - {name: subject, description: The part of the study that the line is about.}
      - {name: finding, description: One sentence or two.}
