sources:
  - name: raw
    tables:
      - {name: group_fields, description: The metadata columns and whether each is used for groups.}
      - {name: groups, description: The groups of each column and the periods of the dates.}
      - {name: document_groups, description: Each document's group in each column.}
  - name: fitted
    tables:
      - {name: group_means, description: Each group's mean shares and their limits as lists.}
      - {name: group_contrasts, description: Differences between groups and trends over periods as lists.}
