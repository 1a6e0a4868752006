homework: forecasts
style: pandas method chains with labels
cells:
  days_at_level: |
    days_at_level = forecasts["observed"].value_counts().sort_index()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"])
    table_a
  share_correct: |
    share_correct = forecasts["A"].eq(forecasts["observed"]).mean()
    share_correct
  chance_correct: |
    chance_correct = (
        forecasts["A"].value_counts(normalize=True)
        .mul(forecasts["observed"].value_counts(normalize=True))
        .sum()
    )
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = forecasts["observed"].value_counts(normalize=True).max()
    lazy_correct
  credit: |
    credit = pd.DataFrame({j: {i: 1 - abs(i - j) / 3 for i in levels} for j in levels})
    credit
  kappa_linear: |
    joint = pd.crosstab(forecasts["A"], forecasts["observed"], normalize="all")
    hat = pd.DataFrame(np.outer(joint.sum(axis=1), joint.sum(axis=0)), index=joint.index, columns=joint.columns)


    def weighted(w):
        po = joint.mul(w).sum().sum()
        pe = hat.mul(w).sum().sum()
        return (po - pe) / (1 - pe)


    kappa_linear = weighted(credit)
    kappa_linear
  kappa_quadratic: |
    credit_sq = pd.DataFrame({j: {i: 1 - ((i - j) / 3) ** 2 for i in levels} for j in levels})
    kappa_quadratic = weighted(credit_sq)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        t = pd.crosstab(x.values, y.values, normalize=True).reindex(index=levels, columns=levels, fill_value=0)
        po = np.diag(t).sum()
        pe = t.sum(axis=1).mul(t.sum(axis=0)).sum()
        return (po - pe) / (1 - pe)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = (
        forecasts[analysts]
        .apply(lambda x: forecasts[analysts].apply(lambda y: cohen(x, y)))
        .mask(np.eye(4, dtype=bool))
    )
    pair_kappas
  light_kappa: |
    light_kappa = pair_kappas.stack().mean()
    light_kappa
  altman_label: |
    altman_label = str(pd.cut([light_kappa], [-1, 0.2, 0.4, 0.6, 0.8, 1], labels=["poor", "fair", "moderate", "good", "very good"])[0])
  panel_agreement: |
    panel_agreement = votes.mul(votes - 1).sum(axis=1).div(4 * 3).mean()
    panel_agreement
  panel_chance: |
    shares = forecasts[analysts].stack().value_counts(normalize=True).sort_index()
    panel_chance = shares.pow(2).sum()
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    kappa_by_level = 1 - votes.mul(4 - votes).sum().div(len(votes) * 4 * 3 * shares * (1 - shares))
    kappa_by_level
  hardest_level: |
    hardest_level = kappa_by_level.idxmin()
    hardest_level
  z_by_level: |
    z_by_level = kappa_by_level.div(np.sqrt(2 / (len(votes) * 4 * 3)))
    z_by_level
  hardest_p: |
    hardest_p = z_by_level.abs().map(norm.sf).mul(2).loc[hardest_level]
    hardest_p
  lazy_skill: |
    lazy_skill = "b"
  which_weights: |
    which_weights = "d"
  advice: |
    advice = "a"
slips:
- answer: days_at_level
  kind: wrong-column-key-or-index
  cause: Counted A's forecasts instead of the observed levels.
  edits:
  - cell: days_at_level
    old: '"observed"'
    new: '"A"'
- answer: share_correct
  kind: wrong-column-key-or-index
  cause: Compared A with analyst B instead of with the weather.
  edits:
  - cell: share_correct
    old: '"observed"'
    new: '"B"'
- answer: heidke
  kind: brackets-or-operator
  cause: Left out both pairs of brackets in the skill score.
  edits:
  - cell: heidke
    old: (share_correct - chance_correct) / (1 - chance_correct)
    new: share_correct - chance_correct / 1 - chance_correct
- answer: kappa_linear
  kind: other-formula-or-idea
  cause: Normalised the cross-table within each row instead of over all the days.
  edits:
  - cell: kappa_linear
    old: normalize="all"
    new: normalize="index"
- answer: kappa_quadratic
  kind: stale-or-wrong-variable
  cause: Built the quadratic credits but passed the linear ones to the helper.
  edits:
  - cell: kappa_quadratic
    old: weighted(credit_sq)
    new: weighted(credit)
- answer: cohen
  kind: edge-case
  cause: Did not fill out the cross-table, so its diagonal is wrong when an analyst never uses a level.
  edits:
  - cell: cohen
    old: .reindex(index=levels, columns=levels, fill_value=0)
    new: ''
- answer: light_kappa
  kind: other-formula-or-idea
  cause: Filled the NaN diagonal with zeros and averaged all sixteen cells.
  edits:
  - cell: light_kappa
    old: pair_kappas.stack()
    new: pair_kappas.fillna(0).stack()
- answer: panel_chance
  kind: wrong-column-key-or-index
  cause: Put the observed column into the hat along with the four analysts.
  edits:
  - cell: panel_chance
    old: forecasts[analysts]
    new: forecasts[analysts + ["observed"]]
- answer: kappa_by_level
  kind: typing-rounding-or-percentage
  cause: Hit 2 instead of 3 when typing m - 1 in the denominator.
  edits:
  - cell: kappa_by_level
    old: '* 4 * 3'
    new: '* 4 * 2'
- answer: z_by_level
  kind: two-slips
  cause: Forgot the square root in the standard error, and used 4 * 4 for m(m - 1).
  edits:
  - cell: z_by_level
    old: np.sqrt(
    new: (
  - cell: z_by_level
    old: 4 * 3
    new: 4 * 4
- answer: pair_kappas
  kind: changed-table
  cause: Overwrote forecasts with drop_duplicates() while leaving out the observed column, losing days with the same four forecasts.
  edits:
  - cell: pair_kappas
    old: pair_kappas = (
    new: |-
      forecasts = forecasts.drop_duplicates(subset=analysts)
      pair_kappas = (
