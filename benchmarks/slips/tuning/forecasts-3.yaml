homework: forecasts
style: A terse programmer who chains pandas calls and uses short names.
cells:
  days_at_level: |
    days_at_level = forecasts.observed.value_counts().sort_index()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts.A, forecasts.observed)
    table_a
  share_correct: |
    share_correct = forecasts.A.eq(forecasts.observed).mean()
    share_correct
  chance_correct: |
    n = len(forecasts)
    r, c = table_a.sum(axis=1)/n, table_a.sum(axis=0)/n
    chance_correct = r @ c
    chance_correct
  heidke: |
    heidke = (share_correct-chance_correct)/(1-chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = days_at_level.max()/n
    lazy_correct
  credit: |
    credit = np.array([[1 - abs(i-j)/3 for j in levels] for i in levels])
    credit
  kappa_linear: |
    po, pe = (credit*table_a.values).sum()/n, (credit*np.outer(r, c)).sum()
    kappa_linear = (po-pe)/(1-pe)
    kappa_linear
  kappa_quadratic: |
    w = 1 - (1-credit)**2
    po, pe = (w*table_a.values).sum()/n, (w*np.outer(r, c)).sum()
    kappa_quadratic = (po-pe)/(1-pe)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        e = sum((x == l).mean()*(y == l).mean() for l in range(1, 5))
        return ((x == y).mean()-e)/(1-e)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame([[cohen(forecasts[a], forecasts[b]) if a != b else np.nan for b in analysts] for a in analysts], analysts, analysts)
    pair_kappas
  light_kappa: |
    light_kappa = pair_kappas.values[np.triu_indices(4, 1)].mean()
    light_kappa
  altman_label: |
    altman_label = ["poor", "fair", "moderate", "good", "very good"][np.searchsorted([.2, .4, .6, .8], light_kappa)]
  panel_agreement: |
    m = 4
    panel_agreement = (votes*(votes-1)).sum(axis=1).mean()/(m*(m-1))
    panel_agreement
  panel_chance: |
    s = votes.mean()/m
    panel_chance = (s**2).sum()
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement-panel_chance)/(1-panel_chance)
    panel_kappa
  kappa_by_level: |
    kappa_by_level = 1 - (votes*(m-votes)).sum()/(n*m*(m-1)*s*(1-s))
    kappa_by_level
  hardest_level: |
    hardest_level = int(kappa_by_level.idxmin())
    hardest_level
  z_by_level: |
    z_by_level = kappa_by_level/(2/(n*m*(m-1)))**.5
    z_by_level
  hardest_p: |
    hardest_p = 2*norm.sf(abs(z_by_level[hardest_level]))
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
    old: forecasts.observed
    new: forecasts.A
- answer: share_correct
  kind: typing-rounding-or-percentage
  cause: Gave the share as a percentage.
  edits:
  - cell: share_correct
    old: .mean()
    new: .mean()*100
- answer: heidke
  kind: brackets-or-operator
  cause: Left out the brackets round the numerator.
  edits:
  - cell: heidke
    old: (share_correct-chance_correct)
    new: share_correct-chance_correct
- answer: lazy_correct
  kind: other-formula-or-idea
  cause: Divided the most common level itself by n, instead of its count.
  edits:
  - cell: lazy_correct
    old: .max()
    new: .idxmax()
- answer: credit
  kind: other-formula-or-idea
  cause: Left out the absolute value, so credits above the diagonal exceed 1.
  edits:
  - cell: credit
    old: abs(i-j)
    new: (i-j)
- answer: kappa_linear
  kind: stale-or-wrong-variable
  cause: Used the unweighted chance agreement from question 3 in both places of the formula.
  edits:
  - cell: kappa_linear
    old: (po-pe)/(1-pe)
    new: (po-chance_correct)/(1-chance_correct)
- answer: kappa_quadratic
  kind: other-formula-or-idea
  cause: Squared the linear credits instead of the distances.
  edits:
  - cell: kappa_quadratic
    old: 1 - (1-credit)**2
    new: credit**2
- answer: cohen
  kind: n-k-or-off-by-one
  cause: Looped over range(1, 4), which leaves out level 4.
  edits:
  - cell: cohen
    old: range(1, 5)
    new: range(1, 4)
- answer: panel_agreement
  kind: wrong-column-key-or-index
  cause: Summed down the days instead of across the levels before taking the mean.
  edits:
  - cell: panel_agreement
    old: axis=1
    new: axis=0
- answer: panel_chance
  kind: brackets-or-operator
  cause: Squared the sum of the shares instead of summing their squares.
  edits:
  - cell: panel_chance
    old: (s**2).sum()
    new: s.sum()**2
- answer: kappa_by_level
  kind: stale-or-wrong-variable
  cause: Used the observed shares c from question 3 in place of the panel shares s, in both places.
  edits:
  - cell: kappa_by_level
    old: s*(1-s)
    new: c*(1-c)
- answer: z_by_level
  kind: two-slips
  cause: Forgot the square root in the standard error, and also wrote m*m for m*(m-1).
  edits:
  - cell: z_by_level
    old: '**.5'
    new: ''
  - cell: z_by_level
    old: m*(m-1)
    new: m*m
