"""Citations as evidence about topics: scores, the funnel and the prior."""
