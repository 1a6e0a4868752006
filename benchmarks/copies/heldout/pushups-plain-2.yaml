homework: pushups
style: beginner, counts and loops, single quotes, a few comments
cells:
  no_reps: |
    no_reps = graders[['A','B','C','D','E']].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders['B'], graders['E'])
    table_be
  p_o: |
    # diagonal over total
    p_o = (table_be.loc[0,0] + table_be.loc[1,1]) / len(graders)
    p_o
  p_e: |
    b = no_reps['B'] / len(graders)
    e = no_reps['E'] / len(graders)
    both_no = b*e
    both_yes = (1-b)*(1-e)
    p_e = both_no + both_yes
    p_e
  kappa: |
    kappa = (p_o-p_e)/(1-p_e)
    kappa
  kappa_label: |
    kappa_label = 'moderate'
  kappa_by_prevalence: |
    kappa_by_prevalence = []
    for p in prevalences:
        chance = p*p + (1-p)*(1-p)
        kappa_by_prevalence.append((p_o-chance)/(1-chance))
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = 'c'
  pabak: |
    # p_e is 0.5 here
    pabak = (p_o-0.5)/0.5
    pabak
  agree: |
    def agree(x, y):
        n = len(x)
        po = sum(x == y)/n
        px = sum(x)/n
        py = sum(y)/n
        pe = px*py + (1-px)*(1-py)
        if pe == 1:
            k = float('nan')
        else:
            k = (po-pe)/(1-pe)
        return {'p_o': po, 'p_e': pe, 'kappa': k, 'pabak': (po-0.5)/0.5}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    ad = agree(graders['A'], graders['D'])
    kappa_ad = ad['kappa']
    kappa_ad
  pabak_ad: |
    pabak_ad = ad['pabak']
    pabak_ad
  who_catches_d: |
    who_catches_d = 'b'
  kappa_grid: |
    kappa_grid = pd.DataFrame(index=names, columns=names, dtype=float)
    for g1 in names:
        for g2 in names:
            if g1 == g2:
                kappa_grid.loc[g1,g2] = np.nan
            else:
                kappa_grid.loc[g1,g2] = agree(graders[g1], graders[g2])['kappa']
    kappa_grid
  mean_kappa: |
    mean_kappa = {}
    for g in names:
        others = [o for o in ['A','B','C','E'] if o != g]
        mean_kappa[g] = kappa_grid.loc[g, others].mean()
    mean_kappa
  mean_squares: |
    model = smf.ols('no_rep ~ C(pushup) + C(grader)', data=calls).fit()
    anova = sm.stats.anova_lm(model)
    mean_squares = [anova['mean_sq']['C(pushup)'], anova['mean_sq']['C(grader)'], anova['mean_sq']['Residual']]
    anova
  variances: |
    var_pushup = (mean_squares[0]-mean_squares[2])/5
    var_grader = (mean_squares[1]-mean_squares[2])/len(graders)
    var_error = mean_squares[2]
    variances = [var_pushup, var_grader, var_error]
    variances
  icc_all: |
    icc_all = var_pushup/(var_pushup+var_grader+var_error)
    icc_all
  icc_without_d: |
    # same thing but no D
    calls_noD = calls[calls['grader'] != 'D']
    model_noD = smf.ols('no_rep ~ C(pushup) + C(grader)', data=calls_noD).fit()
    anova_noD = sm.stats.anova_lm(model_noD)
    ms = anova_noD['mean_sq']
    vp = (ms['C(pushup)']-ms['Residual'])/4
    vg = (ms['C(grader)']-ms['Residual'])/len(graders)
    ve = ms['Residual']
    icc_without_d = vp/(vp+vg+ve)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova_noD['PR(>F)']['C(grader)']
    grader_p_without_d
  icc_label: |
    icc_label = 'moderate'
  recommendation: |
    recommendation = 'd'
  my_calls: |
    my_calls = [0,1,0,0,1,0,0,1,0,0,1,0]
    neighbour_calls = [1,1,1,0,1,0,0,1,0,0,1,1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))['kappa']
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float('nan') # 0/0
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = 'a'
