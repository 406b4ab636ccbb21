cff-version: 1.2.0
message: If you use this dataset, please cite it and the works in its references.
type: dataset
references:
  - type: conference-paper
    title: Quantifying lexical novelty in song lyrics
    year: 2015
    collection-title: Proceedings of the 16th International Society for Music Information Retrieval Conference
    authors:
      - {family-names: Ellis, given-names: Robert J.}
      - {family-names: Xing, given-names: Zhe}
      - {family-names: Fang, given-names: Jiakun}
      - {family-names: Wang, given-names: Ye}
  - type: article
    title: Moving beyond Kučera and Francis
    year: 2009
    journal: Behavior Research Methods
    volume: 41
    issue: 4
    start: 977
    end: 990
    authors:
      - {family-names: Brysbaert, given-names: Marc}
      - {family-names: New, given-names: Boris}
