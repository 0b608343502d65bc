sources:
  - name: raw
    tables:
      - {name: theme_seeds, description: The example sentences and keywords of each seed theme.}
      - {name: sentence_labels, description: Each label that each coder gave to a passage.}
  - name: fitted
    tables:
      - {name: sentences, description: Every sentence and its span.}
      - {name: labelled_spans, description: Where each labelled passage was found.}
      - {name: themes, description: Each method's themes and their keywords.}
      - {name: sentence_themes, description: Each sentence's themes and phrase.}
      - {name: seed_scores, description: Each sentence's scores as a list in the order of the seed themes' names.}
      - {name: theme_tree, description: The nodes of each dendrogram.}
      - {name: theme_map, description: A sample of sentences placed in two dimensions.}
      - {name: theme_notes, description: What a method could not do.}
