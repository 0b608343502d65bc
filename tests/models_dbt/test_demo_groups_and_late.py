from topicproof.warehouse.connections import open_published


def rows(study, query):
    with open_published(study.folder) as connection:
        return connection.execute(query).fetchall()


def test_each_department_has_more_of_its_planted_theme(demo_study):
    found = rows(
        demo_study,
        """
        select value, code
        from group_differences as differences
        join models using (model_id)
        join code_matches as matches on matches.model_id = models.model_id and best_topic = topic and is_recovered
        where is_preferred and field = 'department' and other_value is null
            and differences.is_significant and difference > 0
        order by value
        """,
    )
    assert found == [("Finance", "Pay"), ("Operations", "Workload"), ("Research", "Training")]


def test_the_commute_rises_over_time_and_leads_the_late_answers(demo_study):
    rising = "select topic from topic_trends join models using (model_id) where is_preferred and is_significant"
    assert rows(demo_study, f"{rising} and change_per_year > 0") == rows(
        demo_study, "select mode(topic) from late_documents"
    )


def test_a_late_answer_without_known_terms_has_a_reason_and_no_shares(demo_study):
    unscored = rows(
        demo_study, "select text, excluded_reason from late_documents anti join late_document_topics using (doc_id)"
    )
    assert unscored == [("Ditto.", "no known terms")]
    assert rows(demo_study, "select distinct model_id from late_topics where missing_reason is not null") == [
        ("elsewhere",)
    ]


def test_the_imported_model_is_judged_by_codes_citations_and_alignments(demo_study):
    for query in (
        "select max(tjur_r2) from code_topic_fit where model_id = 'elsewhere' and is_significant",
        "select max(kappa) from citation_fit where model_id = 'elsewhere' and split = 'held_out'",
        "select max(correlation) from topic_pairs where model_a = 'elsewhere' and model_b <> model_a",
    ):
        assert rows(demo_study, query)[0][0] > 0.3
