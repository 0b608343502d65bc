sources:
  - name: raw
    tables:
      - {name: late_documents, description: Every late record read.}
      - {name: imports, description: Each imported model and its file's format.}
      - {name: imported_shares, description: Each row of an imported model's shares and the document that it matches.}
      - {name: imported_topics, description: Each imported topic's number and words in its source.}
  - name: fitted
    tables:
      - {name: late_tokens, description: Each late document as a list of term numbers.}
      - {name: late_shares, description: Each late document's topic shares as a list.}
      - {name: imported_terms, description: How much of each imported topic's term weight is in the vocabulary.}
