homework: pushups
style: plain loops, lists and dicts
cells:
  no_reps: |
    no_reps = {}
    for name in names:
        count = 0
        for call in graders[name]:
            if call == 1:
                count += 1
        no_reps[name] = count
    no_reps
  table_be: |
    b_calls = list(graders["B"])
    e_calls = list(graders["E"])
    table_be = [[0, 0], [0, 0]]
    for i in range(len(b_calls)):
        table_be[b_calls[i]][e_calls[i]] += 1
    table_be
  p_o: |
    same = 0
    for i in range(len(b_calls)):
        if b_calls[i] == e_calls[i]:
            same += 1
    p_o = same / len(b_calls)
    p_o
  p_e: |
    b = no_reps["B"] / len(graders)
    e = no_reps["E"] / len(graders)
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
    for p in prevalences:
        chance = p * p + (1 - p) * (1 - p)
        kappa_by_prevalence.append((p_o - chance) / (1 - chance))
    kappa_by_prevalence
  pabak: |
    pabak = (p_o - 0.5) / (1 - 0.5)
    pabak
  agree: |
    def agree(x, y):
        xs = list(x)
        ys = list(y)
        n = len(xs)
        matches = 0
        for i in range(n):
            if xs[i] == ys[i]:
                matches += 1
        po = matches / n
        px = sum(xs) / n
        py = sum(ys) / n
        pe = px * py + (1 - px) * (1 - py)
        if pe == 1:
            k = float("nan")
        else:
            k = (po - pe) / (1 - pe)
        return {"p_o": po, "p_e": pe, "kappa": k, "pabak": (po - 0.5) / 0.5}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders["A"], graders["D"])["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders["A"], graders["D"])["pabak"]
    pabak_ad
  kappa_grid: |
    rows = []
    for g1 in names:
        row = []
        for g2 in names:
            if g1 == g2:
                row.append(float("nan"))
            else:
                row.append(agree(graders[g1], graders[g2])["kappa"])
        rows.append(row)
    kappa_grid = pd.DataFrame(rows, index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = {}
    for g in names:
        vals = []
        for other in ["A", "B", "C", "E"]:
            if other != g:
                vals.append(kappa_grid.loc[g, other])
        mean_kappa[g] = sum(vals) / len(vals)
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = list(anova["mean_sq"])
    anova
  variances: |
    n = len(graders)
    k = len(names)
    variances = [(mean_squares[0] - mean_squares[2]) / k, (mean_squares[1] - mean_squares[2]) / n, mean_squares[2]]
    variances
  icc_all: |
    icc_all = variances[0] / sum(variances)
    icc_all
  icc_without_d: |
    calls2 = calls[calls["grader"] != "D"]
    anova2 = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls2).fit())
    ms2 = list(anova2["mean_sq"])
    var2 = [(ms2[0] - ms2[2]) / 4, (ms2[1] - ms2[2]) / n, ms2[2]]
    icc_without_d = var2[0] / sum(var2)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = list(anova2["PR(>F)"])[1]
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
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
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
  cause: Counted the 0s, taking 0 to mean "no rep".
  edits:
  - cell: no_reps
    old: call == 1
    new: call == 0
- answer: p_o
  kind: n-k-or-off-by-one
  cause: Started the loop at 1, so the first push-up was never compared.
  edits:
  - cell: p_o
    old: range(len(b_calls))
    new: range(1, len(b_calls))
- answer: p_e
  kind: other-formula-or-idea
  cause: Counted only the chance that both say "no rep", and forgot the other way to match.
  edits:
  - cell: p_e
    old: b * e + (1 - b) * (1 - e)
    new: b * e
- answer: kappa
  kind: brackets-or-operator
  cause: Left the brackets off the numerator of kappa.
  edits:
  - cell: kappa
    old: (p_o - p_e) /
    new: p_o - p_e /
- answer: kappa_by_prevalence
  kind: stale-or-wrong-variable
  cause: Divided by one minus B and E's old p_e instead of the loop's fresh chance.
  edits:
  - cell: kappa_by_prevalence
    old: (1 - chance)
    new: (1 - p_e)
- answer: pabak
  kind: typing-rounding-or-percentage
  cause: Typed 0.05 for 0.5 in the numerator.
  edits:
  - cell: pabak
    old: (p_o - 0.5)
    new: (p_o - 0.05)
- answer: agree
  kind: wrong-column-key-or-index
  cause: Copied the line for x's rate and left xs in the line for y's rate.
  edits:
  - cell: agree
    old: py = sum(ys)
    new: py = sum(xs)
- answer: pabak_ad
  kind: wrong-column-key-or-index
  cause: Copied the kappa line and did not change the key to "pabak".
  edits:
  - cell: pabak_ad
    old: '["pabak"]'
    new: '["kappa"]'
- answer: mean_kappa
  kind: n-k-or-off-by-one
  cause: Divided every sum by 4, although four of the graders have only three kappas.
  edits:
  - cell: mean_kappa
    old: len(vals)
    new: '4'
- answer: icc_without_d
  kind: n-k-or-off-by-one
  cause: Still divided by the old k of five graders after dropping D.
  edits:
  - cell: icc_without_d
    old: / 4
    new: / k
- answer: sandwich_kappa
  kind: edge-case
  cause: Took 0/0 to be 1 because the purists agree on everything.
  edits:
  - cell: sandwich_kappa
    old: float("nan")
    new: '1.0'
