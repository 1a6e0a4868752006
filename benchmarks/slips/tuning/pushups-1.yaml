homework: pushups
style: A beginner who copies and pastes lines and spells out every step.
cells:
  no_reps: |
    no_reps = {}
    no_reps["A"] = graders["A"].sum()
    no_reps["B"] = graders["B"].sum()
    no_reps["C"] = graders["C"].sum()
    no_reps["D"] = graders["D"].sum()
    no_reps["E"] = graders["E"].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    both_good = table_be.loc[0, 0]
    both_bad = table_be.loc[1, 1]
    total = len(graders)
    p_o = (both_good + both_bad) / total
    p_o
  p_e: |
    b = no_reps["B"] / total
    e = no_reps["E"] / total
    p_e = b * e + (1 - b) * (1 - e)
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    if kappa < 0:
        kappa_label = "worse than chance"
    elif kappa <= 0.2:
        kappa_label = "slight"
    elif kappa <= 0.4:
        kappa_label = "fair"
    elif kappa <= 0.6:
        kappa_label = "moderate"
    elif kappa <= 0.8:
        kappa_label = "substantial"
    else:
        kappa_label = "almost perfect"
  kappa_by_prevalence: |
    kappa_by_prevalence = []
    for prev in prevalences:
        new_pe = prev * prev + (1 - prev) * (1 - prev)
        new_kappa = (p_o - new_pe) / (1 - new_pe)
        kappa_by_prevalence.append(new_kappa)
    kappa_by_prevalence
  pabak: |
    half_pe = 0.5 * 0.5 + 0.5 * 0.5
    pabak = (p_o - half_pe) / (1 - half_pe)
    pabak
  agree: |
    def agree(x, y):
        po = (x == y).sum() / len(x)
        rate1 = x.sum() / len(x)
        rate2 = y.sum() / len(y)
        pe = rate1 * rate2 + (1 - rate1) * (1 - rate2)
        if pe == 1:
            kap = float("nan")
        else:
            kap = (po - pe) / (1 - pe)
        pab = (po - 0.5) / (1 - 0.5)
        return {"p_o": po, "p_e": pe, "kappa": kap, "pabak": pab}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders["A"], graders["D"])["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders["A"], graders["D"])["pabak"]
    pabak_ad
  kappa_grid: |
    ab = agree(graders["A"], graders["B"])["kappa"]
    ac = agree(graders["A"], graders["C"])["kappa"]
    ad = agree(graders["A"], graders["D"])["kappa"]
    ae = agree(graders["A"], graders["E"])["kappa"]
    bc = agree(graders["B"], graders["C"])["kappa"]
    bd = agree(graders["B"], graders["D"])["kappa"]
    be = agree(graders["B"], graders["E"])["kappa"]
    cd = agree(graders["C"], graders["D"])["kappa"]
    ce = agree(graders["C"], graders["E"])["kappa"]
    de = agree(graders["D"], graders["E"])["kappa"]
    kappa_grid = pd.DataFrame(
        [[np.nan, ab, ac, ad, ae],
         [ab, np.nan, bc, bd, be],
         [ac, bc, np.nan, cd, ce],
         [ad, bd, cd, np.nan, de],
         [ae, be, ce, de, np.nan]],
        index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = {}
    mean_kappa["A"] = (ab + ac + ae) / 3
    mean_kappa["B"] = (ab + bc + be) / 3
    mean_kappa["C"] = (ac + bc + ce) / 3
    mean_kappa["D"] = (ad + bd + cd + de) / 4
    mean_kappa["E"] = (ae + be + ce) / 3
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    ms_pushup = anova["mean_sq"]["C(pushup)"]
    ms_grader = anova["mean_sq"]["C(grader)"]
    ms_error = anova["mean_sq"]["Residual"]
    mean_squares = [ms_pushup, ms_grader, ms_error]
    anova
  variances: |
    n = len(graders)
    k = 5
    var_pushup = (ms_pushup - ms_error) / k
    var_grader = (ms_grader - ms_error) / n
    var_error = ms_error
    variances = [var_pushup, var_grader, var_error]
    variances
  icc_all: |
    icc_all = var_pushup / (var_pushup + var_grader + var_error)
    icc_all
  icc_without_d: |
    calls2 = calls[calls["grader"] != "D"]
    anova2 = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls2).fit())
    ms_pushup2 = anova2["mean_sq"]["C(pushup)"]
    ms_grader2 = anova2["mean_sq"]["C(grader)"]
    ms_error2 = anova2["mean_sq"]["Residual"]
    var_pushup2 = (ms_pushup2 - ms_error2) / 4
    var_grader2 = (ms_grader2 - ms_error2) / n
    var_error2 = ms_error2
    icc_without_d = var_pushup2 / (var_pushup2 + var_grader2 + var_error2)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova2["PR(>F)"]["C(grader)"]
    grader_p_without_d
  icc_label: |
    if icc_without_d < 0.5:
        icc_label = "poor"
    elif icc_without_d < 0.75:
        icc_label = "moderate"
    elif icc_without_d <= 0.9:
        icc_label = "good"
    else:
        icc_label = "excellent"
  my_calls: |
    my_calls = [1, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    # p_o = 1 and p_e = 1 so it is 0/0
    sandwich_kappa = float("nan")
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
- answer: no_reps
  kind: wrong-column-key-or-index
  cause: Pasted D's line for E and changed only the key on the left, so E gets D's count.
  edits:
  - cell: no_reps
    old: graders["E"].sum()
    new: graders["D"].sum()
- answer: p_o
  kind: brackets-or-operator
  cause: Left out the brackets round the two agreeing counts, so only the second is divided by the total.
  edits:
  - cell: p_o
    old: (both_good + both_bad) / total
    new: both_good + both_bad / total
- answer: p_e
  kind: wrong-column-key-or-index
  cause: Pasted the line for b to make e and left B's count in it.
  edits:
  - cell: p_e
    old: e = no_reps["E"]
    new: e = no_reps["B"]
- answer: kappa
  kind: typing-rounding-or-percentage
  cause: Rounded p_o and p_e to two decimals before putting them into the formula.
  edits:
  - cell: kappa
    old: (p_o - p_e) / (1 - p_e)
    new: (round(p_o, 2) - round(p_e, 2)) / (1 - round(p_e, 2))
- answer: kappa_by_prevalence
  kind: stale-or-wrong-variable
  cause: Pasted the kappa formula and left B and E's old p_e in the denominator.
  edits:
  - cell: kappa_by_prevalence
    old: (1 - new_pe)
    new: (1 - p_e)
- answer: pabak
  kind: other-formula-or-idea
  cause: Counted only one way of matching, so took chance agreement to be 0.25.
  edits:
  - cell: pabak
    old: 0.5 * 0.5 + 0.5 * 0.5
    new: 0.5 * 0.5
- answer: agree
  kind: stale-or-wrong-variable
  cause: Divided the matches by the notebook's variable total instead of by the length of x.
  edits:
  - cell: agree
    old: (x == y).sum() / len(x)
    new: (x == y).sum() / total
- answer: pabak_ad
  kind: wrong-column-key-or-index
  cause: Pasted the kappa_ad line and did not change the key to pabak.
  edits:
  - cell: pabak_ad
    old: '["pabak"]'
    new: '["kappa"]'
- answer: kappa_grid
  kind: wrong-column-key-or-index
  cause: Pasted the line for B and E to make the C and E pair and left B in it.
  edits:
  - cell: kappa_grid
    old: ce = agree(graders["C"]
    new: ce = agree(graders["B"]
- answer: variances
  kind: n-k-or-off-by-one
  cause: Swapped n and k, taking n as the number of graders and k as the number of reps.
  edits:
  - cell: variances
    old: "n = len(graders)\nk = 5"
    new: "n = 5\nk = len(graders)"
- answer: icc_without_d
  kind: n-k-or-off-by-one
  cause: Kept dividing by k, still 5, after dropping D.
  edits:
  - cell: icc_without_d
    old: ms_error2) / 4
    new: ms_error2) / k
- answer: icc_without_d
  kind: two-slips
  cause: Left the first ANOVA's error mean square as the error variance, and also kept k at 5.
  edits:
  - cell: icc_without_d
    old: var_error2 = ms_error2
    new: var_error2 = ms_error
  - cell: icc_without_d
    old: ms_error2) / 4
    new: ms_error2) / k
