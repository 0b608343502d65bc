"""The documents and codes that enter the code tests, as arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from topicproof.jobs import Context

# Repeats are left out: their shares and codes would count as independent evidence.
_DOCUMENTS = """
    select
        fitted.doc, fitted.n_tokens, fitted.n_words,
        min(fitted.doc) over (partition by coalesce('r' || read.respondent, 'd' || doc_id)) as respondent
    from fitted.documents as fitted
    join raw.documents as read using (doc_id)
    semi join raw.coded_documents using (doc_id)
    where fitted.excluded_reason is null
"""
_CASES = """
    select code, doc
    from raw.combined_codes
    join fitted.documents using (doc_id)
    semi join raw.coded_documents using (doc_id)
    where excluded_reason is null
"""


@dataclass(frozen=True)
class CodedDocuments:
    """Only codes that are on some of the documents, and not on all. `coded` is (n_codes, n_docs)."""

    docs: NDArray[np.int32]
    n_tokens: NDArray[np.int32]
    n_words: NDArray[np.int32]
    respondents: NDArray[np.int64]
    codes: pa.Array
    coded: NDArray[np.bool_]

    def select(self, keep: NDArray[np.bool_]) -> Self:
        coded = self.coded[:, keep]
        varies = coded.any(axis=1) & ~coded.all(axis=1)
        respondents = np.unique(self.respondents[keep], return_inverse=True)[1]
        lengths = self.n_tokens[keep], self.n_words[keep]
        return type(self)(self.docs[keep], *lengths, respondents, self.codes.filter(varies), coded[varies])


def codes_digest(context: Context) -> str:
    return context.digest(_DOCUMENTS) + context.digest(_CASES)


def load_coded_documents(context: Context) -> CodedDocuments:
    documents, cases = context.read(f"{_DOCUMENTS} order by doc"), context.read(f"{_CASES} order by code")
    docs, n_tokens, n_words, respondents = (column.to_numpy() for column in documents.columns)
    codes = cases["code"].combine_chunks().dictionary_encode()
    coded = np.zeros((len(codes.dictionary), len(docs)), bool)
    coded[codes.indices.to_numpy(), np.searchsorted(docs, cases["doc"].to_numpy())] = True
    return CodedDocuments(docs, n_tokens, n_words, respondents, codes.dictionary, coded).select(docs >= 0)
