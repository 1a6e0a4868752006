homework: pushups
style: A tidy student who writes small helper functions and reuses them.
cells:
  no_reps: |
    def count_no_reps(name):
        return int(graders[name].sum())


    no_reps = pd.Series({name: count_no_reps(name) for name in names})
    no_reps
  table_be: |
    def cross(row, column):
        return pd.crosstab(graders[row], graders[column])


    table_be = cross("B", "E")
    table_be
  p_o: |
    def observed_agreement(first, second):
        matches = (first == second).sum()
        return matches / len(first)


    p_o = observed_agreement(graders["B"], graders["E"])
    p_o
  p_e: |
    def chance_agreement(rate_1, rate_2):
        both_no_rep = rate_1 * rate_2
        both_count = (1 - rate_1) * (1 - rate_2)
        return both_no_rep + both_count


    p_e = chance_agreement(graders["B"].mean(), graders["E"].mean())
    p_e
  kappa: |
    def kappa_from(observed, chance):
        if chance == 1:
            return float("nan")
        return (observed - chance) / (1 - chance)


    kappa = kappa_from(p_o, p_e)
    kappa
  kappa_label: |
    def landis_koch(value):
        if value < 0:
            return "worse than chance"
        for limit, word in [(0.2, "slight"), (0.4, "fair"), (0.6, "moderate"), (0.8, "substantial")]:
            if value <= limit:
                return word
        return "almost perfect"


    kappa_label = landis_koch(kappa)
  kappa_by_prevalence: |
    kappa_by_prevalence = [kappa_from(p_o, chance_agreement(p, p)) for p in prevalences]
    kappa_by_prevalence
  pabak: |
    pabak = kappa_from(p_o, chance_agreement(0.5, 0.5))
    pabak
  agree: |
    def agree(x, y):
        observed = observed_agreement(x, y)
        chance = chance_agreement(x.mean(), y.mean())
        return {
            "p_o": observed,
            "p_e": chance,
            "kappa": kappa_from(observed, chance),
            "pabak": kappa_from(observed, 0.5),
        }


    agree(graders["B"], graders["E"])
  kappa_ad: |
    def pair_stat(first, second, stat="kappa"):
        return agree(graders[first], graders[second])[stat]


    kappa_ad = pair_stat("A", "D")
    kappa_ad
  pabak_ad: |
    pabak_ad = pair_stat("A", "D", "pabak")
    pabak_ad
  kappa_grid: |
    from itertools import combinations

    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for first, second in combinations(names, 2):
        value = pair_stat(first, second)
        kappa_grid.loc[first, second] = value
        kappa_grid.loc[second, first] = value
    kappa_grid
  mean_kappa: |
    def report_card(name):
        others = [other for other in ["A", "B", "C", "E"] if other != name]
        return kappa_grid.loc[name, others].sum() / len(others)


    mean_kappa = pd.Series({name: report_card(name) for name in names})
    mean_kappa
  anova: |
    def two_way(data):
        return sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", data).fit())


    anova = two_way(calls)
    mean_squares = list(anova["mean_sq"])
    anova
  variances: |
    def components(squares, n_reps, n_graders):
        ms_rep, ms_grader, ms_error = squares
        return [(ms_rep - ms_error) / n_graders, (ms_grader - ms_error) / n_reps, ms_error]


    variances = components(mean_squares, len(graders), len(names))
    variances
  icc_all: |
    def icc(parts):
        return parts[0] / sum(parts)


    icc_all = icc(variances)
    icc_all
  icc_without_d: |
    kept = calls[calls["grader"] != "D"]
    anova_kept = two_way(kept)
    icc_without_d = icc(components(list(anova_kept["mean_sq"]), len(graders), kept["grader"].nunique()))
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova_kept.loc["C(grader)", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    def koo_li(value):
        if value > 0.9:
            return "excellent"
        if value >= 0.75:
            return "good"
        return "moderate" if value >= 0.5 else "poor"


    icc_label = koo_li(icc_without_d)
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]
    neighbour_calls = [1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1]
  our_kappa: |
    def list_kappa(one, two):
        return agree(pd.Series(one), pd.Series(two))["kappa"]


    our_kappa = list_kappa(my_calls, neighbour_calls)
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = list_kappa([0] * 12, [0] * 12)
    sandwich_kappa
  why_kappa_falls: |
    why_kappa_falls = "c"
  who_catches_d: |
    who_catches_d = "b"
  recommendation: |
    recommendation = "d"
  why_mixed_is_one: |
    why_mixed_is_one = "a"
slips:
- answer: table_be
  kind: wrong-column-key-or-index
  cause: Crossed B with C instead of with E.
  edits:
  - cell: table_be
    old: cross("B", "E")
    new: cross("B", "C")
- answer: p_o
  kind: typing-rounding-or-percentage
  cause: Returned the agreement as a percentage.
  edits:
  - cell: p_o
    old: return matches /
    new: return 100 * matches /
- answer: p_e
  kind: other-formula-or-idea
  cause: Counted only the chance that both say no rep.
  edits:
  - cell: p_e
    old: both_no_rep + both_count
    new: both_no_rep
- answer: p_e
  kind: changed-table
  cause: Cut graders down to its first 20 rows to try out the helper, and never restored it.
  edits:
  - cell: p_e
    old: p_e = chance_agreement(
    new: "graders = graders.head(20)  # try it on a small table\np_e = chance_agreement("
- answer: kappa
  kind: stale-or-wrong-variable
  cause: Passed p_e and p_o to the helper in the wrong order.
  edits:
  - cell: kappa
    old: kappa_from(p_o, p_e)
    new: kappa_from(p_e, p_o)
- answer: kappa_by_prevalence
  kind: other-formula-or-idea
  cause: Gave the second grader the rate 1 - p instead of the same prevalence.
  edits:
  - cell: kappa_by_prevalence
    old: chance_agreement(p, p)
    new: chance_agreement(p, 1 - p)
- answer: agree
  kind: typing-rounding-or-percentage
  cause: Rounded the chance agreement to two decimals inside the function.
  edits:
  - cell: agree
    old: chance = chance_agreement(x.mean(), y.mean())
    new: chance = round(chance_agreement(x.mean(), y.mean()), 2)
- answer: mean_kappa
  kind: n-k-or-off-by-one
  cause: Divided every sum by four although A, B, C and E have only three kappas.
  edits:
  - cell: mean_kappa
    old: / len(others)
    new: / 4
- answer: variances
  kind: brackets-or-operator
  cause: Left out the brackets in both differences, so only the error mean square is divided.
  edits:
  - cell: variances
    old: (ms_rep - ms_error) /
    new: ms_rep - ms_error /
  - cell: variances
    old: (ms_grader - ms_error) /
    new: ms_grader - ms_error /
- answer: icc_all
  kind: other-formula-or-idea
  cause: Left the graders' variance out of the total.
  edits:
  - cell: icc_all
    old: sum(parts)
    new: (parts[0] + parts[2])
- answer: grader_p_without_d
  kind: wrong-column-key-or-index
  cause: Read the p-value in the pushup row instead of the grader row.
  edits:
  - cell: grader_p_without_d
    old: '"C(grader)"'
    new: '"C(pushup)"'
- answer: mean_kappa
  kind: two-slips
  cause: Kept D among the others, and also divided by five, the size of the whole panel.
  edits:
  - cell: mean_kappa
    old: '["A", "B", "C", "E"]'
    new: names
  - cell: mean_kappa
    old: / len(others)
    new: / len(names)
