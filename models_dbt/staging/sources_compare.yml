sources:
  - name: fitted
    tables:
      - {name: nearest_topics, description: "Each topic's nearest in each other model, by each measure."}
      - {name: sibling_similarities, description: The mean similarity of two topics of one model.}
      - {name: topic_similarities, description: "Every two topics of representatives and named models, in one order."}
      - {name: topic_tree, description: The leaves of the complete-linkage tree from left to right.}
      - {name: simulated_topic_pairs, description: Similarities between configurations in each synthetic corpus.}
