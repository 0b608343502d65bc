# The study's private warehouse. `topicproof publish` makes a build visible to readers.
topicproof:
  target: study
  outputs:
    study:
      type: duckdb
      path: "{{ env_var('TOPICPROOF_STUDY') }}/.topicproof/warehouse.duckdb"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
        storage_compatibility_version: v1.4.0
