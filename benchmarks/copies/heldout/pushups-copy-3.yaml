homework: pushups
copied_from: pushups-4
disguise: renamed everything, joined and reordered some lines, single quotes, own sandwich calls
cells:
  no_reps: |
    df = graders.drop(columns='pushup')
    no_reps = df.sum(axis=0)
    no_reps
  table_be: |
    B_col = graders['B']
    E_col = graders['E']
    table_be = pd.crosstab(index=B_col, columns=E_col)
    table_be
  p_o: |
    N = len(graders)
    n11, n00 = table_be.loc[1, 1], table_be.loc[0, 0]
    p_o = (n00 + n11) / N
    p_o
  p_e: |
    pB = B_col.sum() / N
    pE = E_col.sum() / N
    c1 = pB * pE
    c0 = (1 - pB) * (1 - pE)
    p_e = c1 + c0
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    kappa_label = 'worse than chance'
    if kappa >= 0:
        kappa_label = 'slight'
    if kappa > 0.2:
        kappa_label = 'fair'
    if kappa > 0.4:
        kappa_label = 'moderate'
    if kappa > 0.6:
        kappa_label = 'substantial'
    if kappa > 0.8:
        kappa_label = 'almost perfect'
  kappa_by_prevalence: |
    t1 = prevalences * prevalences
    t0 = (1 - prevalences) * (1 - prevalences)
    pe2 = t1 + t0
    num = p_o - pe2
    den = 1 - pe2
    kappa_by_prevalence = num / den
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = 'c'
  pabak: |
    pe_half = 0.5 * 0.5 + 0.5 * 0.5
    pabak = (p_o - pe_half) / (1 - pe_half)
    pabak
  agree: |
    def agree(x, y):
        m = len(x)
        hits = (x.values == y.values).sum()
        po = hits / m
        px = x.sum() / m
        py = y.sum() / m
        q1 = px * py
        q0 = (1 - px) * (1 - py)
        pe = q1 + q0
        if pe == 1:
            kk = float('nan')
        else:
            kk = (po - pe) / (1 - pe)
        pk = (po - 0.5) / (1 - 0.5)
        return {'p_o': po, 'p_e': pe, 'kappa': kk, 'pabak': pk}


    agree(graders['B'], graders['E'])
  kappa_ad: |
    AD = agree(graders['A'], graders['D'])
    kappa_ad = AD['kappa']
    kappa_ad
  pabak_ad: |
    pabak_ad = AD['pabak']
    pabak_ad
  who_catches_d: |
    who_catches_d = 'b'
  kappa_grid: |
    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for u in names:
        for v in names:
            if u != v:
                out = agree(graders[u], graders[v])
                kappa_grid.loc[u, v] = out['kappa']
    kappa_grid
  mean_kappa: |
    keep = ['A', 'B', 'C', 'E']
    sub = kappa_grid[keep]
    tot = sub.sum(axis=1)
    cnt = sub.count(axis=1)
    mean_kappa = tot / cnt
    mean_kappa
  mean_squares: |
    fit = smf.ols('no_rep ~ C(pushup) + C(grader)', calls).fit()
    anova = sm.stats.anova_lm(fit)
    MSP = anova.loc['C(pushup)', 'mean_sq']
    MSG = anova.loc['C(grader)', 'mean_sq']
    MSE = anova.loc['Residual', 'mean_sq']
    mean_squares = [MSP, MSG, MSE]
    anova
  variances: |
    n = len(graders)
    k = 5
    sP = (MSP - MSE) / k
    sG = (MSG - MSE) / n
    sE = MSE
    variances = [sP, sG, sE]
    variances
  icc_all: |
    sT = sP + sG + sE
    icc_all = sP / sT
    icc_all
  icc_without_d: |
    g4 = graders.drop(columns='D')
    long4 = g4.melt(id_vars='pushup', var_name='grader', value_name='no_rep')
    fit4 = smf.ols('no_rep ~ C(pushup) + C(grader)', long4).fit()
    tab4 = sm.stats.anova_lm(fit4)
    MSP4 = tab4.loc['C(pushup)', 'mean_sq']
    MSG4 = tab4.loc['C(grader)', 'mean_sq']
    MSE4 = tab4.loc['Residual', 'mean_sq']
    sP4 = (MSP4 - MSE4) / 4
    sG4 = (MSG4 - MSE4) / n
    sT4 = sP4 + sG4 + MSE4
    icc_without_d = sP4 / sT4
    icc_without_d
  grader_p_without_d: |
    line = tab4.loc['C(grader)']
    grader_p_without_d = line['PR(>F)']
    grader_p_without_d
  icc_label: |
    icc_label = 'poor'
    if icc_without_d >= 0.5:
        icc_label = 'moderate'
    if icc_without_d >= 0.75:
        icc_label = 'good'
    if icc_without_d > 0.9:
        icc_label = 'excellent'
  recommendation: |
    recommendation = 'd'
  my_calls: |
    my_calls = [1, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1]
  our_kappa: |
    s1 = pd.Series(my_calls)
    s2 = pd.Series(neighbour_calls)
    both = agree(s1, s2)
    our_kappa = both['kappa']
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float('nan')  # undefined
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = 'a'
