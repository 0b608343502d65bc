# Each subject declares its own tables in a file like this one, under the same source names.
sources:
  - name: meta
    tables:
      - {name: settings, description: Each setting of study.toml under its dotted name.}
      - {name: runs, description: Every run of this study.}
  - name: raw
    tables:
      - {name: documents, description: Every record read.}
      - {name: codes, description: Each code that each coder gave to each document.}
      - {name: coder_documents, description: Which coder read which document.}
      - {name: combined_codes, description: Each document's codes once the coders are combined.}
      - {name: coded_documents, description: The documents that a coder read.}
      - {name: codebook, description: Every code.}
      - {name: citations, description: The usable citations.}
      - {name: input_notes, description: What was noticed while reading the files.}
  - name: fitted
    tables:
      - {name: documents, description: Each record's token count and its number among the modelled documents.}
      - {name: tokens, description: Each modelled document as a list of term numbers.}
      - {name: vocabulary, description: The terms by number.}
      - {name: models, description: Every model and its priors.}
      - {name: shares, description: Each document's topic shares as a list.}
      - {name: topic_terms, description: Each topic's term probabilities as a list.}
      - {name: topic_quality, description: Coherence and exclusivity of each topic.}
      - {name: leading_terms, description: Each topic's highest terms by probability or by FREX.}
      - {name: traces, description: The log-likelihood during sampling.}
      - {name: code_topic_regressions, description: Each code regressed on each topic.}
      - {name: code_model_regressions, description: Each code regressed on each full model.}
      - {name: permutation_maxima, description: The largest statistic of each permutation of the codes.}
      - {name: code_probabilities, description: Held-out probabilities of the documents that fit a code worst.}
      - {name: simulated_code_fits, description: Tjur R2 in each synthetic corpus.}
