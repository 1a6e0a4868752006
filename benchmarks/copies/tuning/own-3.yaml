homework: pushups
style: plain; single quotes, works from the crosstab, repeats code for the second ANOVA, labels read off by eye
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders['B'], graders['E'])
    table_be
  p_o: |
    p_o = (table_be.loc[0, 0] + table_be.loc[1, 1]) / len(graders)
    p_o
  p_e: |
    b = no_reps['B'] / len(graders)
    e = no_reps['E'] / len(graders)
    p_e = (b * e) + ((1 - b) * (1 - e))
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    kappa_label = 'moderate'
  kappa_by_prevalence: |
    chance = prevalences * prevalences + (1 - prevalences) * (1 - prevalences)
    kappa_by_prevalence = (p_o - chance) / (1 - chance)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = 'c'
  pabak: |
    pabak = (p_o - 0.5) / 0.5
    pabak
  agree: |
    def agree(x, y):
        p_o = (x == y).sum() / len(x)
        b = x.sum() / len(x)
        e = y.sum() / len(y)
        p_e = (b * e) + ((1 - b) * (1 - e))
        if p_e < 1:
            kappa = (p_o - p_e) / (1 - p_e)
        else:
            kappa = np.nan
        pabak = (p_o - 0.5) / 0.5
        return {'p_o': p_o, 'p_e': p_e, 'kappa': kappa, 'pabak': pabak}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders['A'], graders['D'])['kappa']
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders['A'], graders['D'])['pabak']
    pabak_ad
  who_catches_d: |
    who_catches_d = 'b'
  kappa_grid: |
    kappa_grid = pd.DataFrame(index=names, columns=names)
    for row in names:
        for col in names:
            if row == col:
                kappa_grid.loc[row, col] = np.nan
            else:
                kappa_grid.loc[row, col] = agree(graders[row], graders[col])['kappa']
    kappa_grid = kappa_grid.astype(float)
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid[['A', 'B', 'C', 'E']].mean(axis=1)
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols('no_rep ~ C(pushup) + grader', calls).fit())
    mean_squares = [anova['mean_sq'].iloc[0], anova['mean_sq'].iloc[1], anova['mean_sq'].iloc[2]]
    anova
  variances: |
    v_pushup = (mean_squares[0] - mean_squares[2]) / 5
    v_grader = (mean_squares[1] - mean_squares[2]) / len(graders)
    v_error = mean_squares[2]
    variances = [v_pushup, v_grader, v_error]
    variances
  icc_all: |
    icc_all = v_pushup / (v_pushup + v_grader + v_error)
    icc_all
  icc_without_d: |
    no_d = graders.drop(columns='D').melt(id_vars='pushup', var_name='grader', value_name='no_rep')
    anova_d = sm.stats.anova_lm(smf.ols('no_rep ~ C(pushup) + grader', no_d).fit())
    ms_d = [anova_d['mean_sq'].iloc[0], anova_d['mean_sq'].iloc[1], anova_d['mean_sq'].iloc[2]]
    v_pushup_d = (ms_d[0] - ms_d[2]) / 4
    v_grader_d = (ms_d[1] - ms_d[2]) / len(graders)
    v_error_d = ms_d[2]
    icc_without_d = v_pushup_d / (v_pushup_d + v_grader_d + v_error_d)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova_d['PR(>F)'].iloc[1]
    grader_p_without_d
  icc_label: |
    icc_label = 'moderate'
  recommendation: |
    recommendation = 'd'
  my_calls: |
    my_calls = [1,1,0,0,1,0,1,1,0,1,1,0]
    neighbour_calls = [0,1,0,0,1,0,0,0,0,0,1,1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))['kappa']
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float('nan')
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = 'a'
