"""What this homework asks for: the form of each answer, and never a value for your own table."""

from . import kinds

FORMS = {
    "q1": {
        "no_reps": kinds.Numbers(within=(0, None), labels=['A', 'B', 'C', 'D', 'E']),
    },
    "q2": {
        "table_be": kinds.Grid(within=(0, None), rows=[0, 1], columns=[0, 1]),
    },
    "q3": {
        "p_o": kinds.Number(within=(0, 1)),
        "p_e": kinds.Number(within=(0, 1)),
    },
    "q4": {
        "kappa": kinds.Number(within=(-1, 1)),
        "kappa_label": kinds.Choice(options=['worse than chance', 'slight', 'fair', 'moderate', 'substantial', 'almost perfect']),
    },
    "q5": {
        "kappa_by_prevalence": kinds.Numbers(within=(None, 1), labels=[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]),
        "why_kappa_falls": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q6": {
        "pabak": kinds.Number(within=(-1, 1)),
    },
    "q7": {
        "agree": kinds.Function(returns=kinds.Record(within=(-1, 1), labels=['p_o', 'p_e', 'kappa', 'pabak']), example=[[1, 1, 0, 1, 0, 0], [1, 0, 0, 1, 1, 0]]),
    },
    "q8": {
        "kappa_ad": kinds.Number(within=(-1, 1)),
        "pabak_ad": kinds.Number(within=(-1, 1)),
        "who_catches_d": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q9": {
        "kappa_grid": kinds.Grid(within=(-1, 1), rows=['A', 'B', 'C', 'D', 'E'], columns=['A', 'B', 'C', 'D', 'E'], ignore_diagonal=True),
        "mean_kappa": kinds.Numbers(within=(-1, 1), labels=['A', 'B', 'C', 'D', 'E']),
    },
    "q10": {
        "mean_squares": kinds.Numbers(within=(0, None), labels=['pushup', 'grader', 'error']),
        "variances": kinds.Numbers(labels=['pushup', 'grader', 'error']),
        "icc_all": kinds.Number(within=(None, 1)),
    },
    "q11": {
        "icc_without_d": kinds.Number(within=(None, 1)),
        "grader_p_without_d": kinds.PValue(),
        "icc_label": kinds.Choice(options=['poor', 'moderate', 'good', 'excellent']),
        "recommendation": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q12": {
        "my_calls": kinds.ZerosAndOnes(length=12),
        "neighbour_calls": kinds.ZerosAndOnes(length=12),
        "our_kappa": kinds.Number(within=(-1, 1)),
        "sandwich_kappa": kinds.Number(within=(-1, 1)),
        "why_mixed_is_one": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
}
WRITTEN = {}
PRACTICE = "eJzdWm1v40YO/iuDfMkWcAy9j7QFrnBeFlcselu0e3c4LA7p2BrHQmSNqpHj+or970dyZqSRnC5a4AoklwUSvXLIh3xIDrW/XjTqvpOtvnjLPv16sYI/YbgMFuziGg5zOrrBiwEd3sFhugw+LxicB+GCffpDL1381B707tD+xFRTn1hz2K9lp1m/kwx1WLJve1Zp1ij20IlSdgumFauleJKs6pk69Gwtt6qTTJRl1TwsL/69cFoHy4inVgM4thrAUWo1CJZhlKIOH3dKgwSQonfwWzO19TT4CEc/H6TuK9UwoR8126kj24vm5K8WFYO5cTTYG4/2xtbgf6kD26hD08uSFgn0YlgMDkTPjhLtqWt1lOWSrdB4uIkwCBbCmrDoxaos2aFlUmx2FplLDWLrw755y+ST7E4sNG+Yt0nVi16sa3m/lsa1b0C14KtRSzwP8dzo/ya0t9PhlO7Gc2//ppx0Kid6Tg7i0TFSjO2EZnesagwe6jgHvz30ml37DzDRlOMrxn7t3DLoFSwpEAa9QM3UV4wCwVcNHuC/MzKM5nqnDnVp/IoP7K2b7tA/G1nX5tYY2OxY9TuIeVR6v64aQQaC9Gv0IzjfWGZPjPfae4WOC5Y5ajs4II+WKakqeuPxVnYb2fTiQRoVgR/7Qw3YNhJiDu53qlUdLrjA+CDKsW2n9ixgvaIQA7lxTO5yYlFx+yhoKR46KfewCKBwWz1VJdFxfZo9RjCRNEIUxR0dk0HTGrhMkthxJxu2VgBJLXtQCuOdEFuyv4MDUOpxpwDoshIPqhG1xfdDA9dBQfKO7xx4sIRQMeGxF49GhhZ7SYAu4LVqs0OiGLRB+6PQ31icpcGZT3DGc56bSEESQw7qAGPD4n606xIod4UGdKKHiLH5CTzQV219giRlF2cP1RPc/3Gj+h783FZLdqMABzh+FG0rEArtM5w9SpAKq1UA7rEh+QO6Ti2wZyeajRxdBEA+IdyUYDHijuKEfqYHluy6rgAk55O96GG90R0anjUZZEFgks+mtylnWdxtmL/FdOxwcSryl64gIrg61w6iCpXaiXrL9KFtISPYRO37ZltXLZJvK8A7G1U1zsvAne9X16v34FagiViy9+TcA0rBQqK2PSjri+okROSJ4nKWwD/xP4HrGPLf2eik9INxhVy+c8cg1ChoCYbBTtpR5Wp8LHHB8rDpDe0vKJANmeLM/ZtwKpzlmBH3tTwpcKjxxwJg6NkJkoOGlbEunqWdvdL94OsOEyum5B22CmspG+oc6DZgtpWb3ltKbxQm99BFQpzyIAvypMheItfzKEjDCH+/dEZlL51SGKMfsTo4FREoogdaotZadk/II6e5QYQeOIuirw0ZSopLL/zv16f7tpNPELawhGm9IO5NmxFx+5PD49Cb0tUkjU2ZgUikC2ke2x+6mNDFLE6TMIMfThdTc9G8lj33BH9OVj5fsZgrNm32nOZ5FNt/nuJ5yHmQD7KN8nnAsyKKA8495XlBik2V51nmXzRG8ChLM6sbtzZmeRbxJA09C9Iwzumn8K3geZHwOMuT6PPL5ooXEkHqIRomfhxE9sxgGNsnDXhx5Lve3eOT9/KJzMKt9/mF5WCkznvMf9Dxwo4L5VfQaP5TdY+05QMCyyPclIaJRPSRYbYombw6cNkhfdGKtXg0JSmbtncGwZcExGJeOAftjHXiQVTN0iRDjK9abKTRfKhPWDzmIW8hxs6a5EAetX3DYtyXUHIWRtozAhyS96I0YCY+mEk62Tz8z/qUFbHs1ts1UAu/MvVzsm8woKB4y+1+2Cj4yfmhq0q7Hb5cXS7Y5fWl2QHGeZxmYZbEmJntvRt7Lw8yyD5ZGBXjvTt7D7gW5XEQ5ubeNd5bPS/z2peZ8jCJcvw93nMyJyHwBl7xZM50ufFtmMm8mehpdLjzZc10v5vgMdXhztc9mhWJGZTcbL+nGBZReg6efXACGvcvDh5Iz1HKrcQJPIV/8Xr69gQPt8wEEP/a9WyZCQJ8Pi847x3swAADzoyRsK2mIHR9Dc18zHXDuLMpgs1Lhv3QRVUQ9Z06AoFto0P0xatmFnIJi76r4EUqR31XieahlrY530vR3A8duhuaJTxP4igowmKYnSVxkSZRWMTDDC1NoyzKeJSHwywtKrIYQhHa5vNZIHbUeR4lQZaPUmN4I82yJOGD2CSEsyBIMk8s/hR5kmZDBUe9oSg0m/oAOXc6AjPIEAq3DtYSWneDm8JkrFmJSRFR1mov+x206SY5ALq3l3gbJ4lsZXp+pijDLNj1gt3YgQLmk+moEcye25fyM/vobGpfwn377mhyZ31JkaNdhYAMRmbhdEnLeuusgx4D56NkxpL9+FjRtmE+KHHGEFod9sholTc0m1oI9QkEtQYZOcJL1YRe8EJI/3zA2ZgJIjPOtQ4Grxc8oYxhRBiTDSdl1ylzIch5zENeJDmfxo4nzL7kiQniDDZpQczTaCItjGF3FCdBWIwRo0pZQ/hLMY7gwBpbZgRWDrCh6av+ZBp8ZBAWQV2rVmIBqvq3jmxu2rj624d/rGhmGbJSUkECRm7hb6n2hut2gcpWIChsYi+p9h870VJf07CbN8vl8isXTp7JUwO/BOD/jcnnXp4E0W+FzAWuDO3fAeiCyberHnawV1sfTOetOqKTfoR0jLQH5cyai+GrAkk+UyiMltkE+3BZcE+PMIY91mxOfNjTlNiSAuf3SBJ7jkubDWKJnSLCa3DUPpCGsu8AK/MpBqAcdhDoq5GSC5PYwSG1WEscyOB9cLp5yNJzQtkngVVg8wxfA8hFiUF7xrQwMPOGMP7DvIXtRRGkCTwS5jOpeRhEaZaEwZekkmsRMq0641x9hByPTTeVRRPWBDEWR9jLN2Nue3R9sMFlWironeHRxhtW/25U4pwXsFP+kvo4PXIenzTmG7VvgW8NbRkadgWxRQQ6jweyWtTo1ZNjohdT+uvnDJuCgSPuwcJh6IGCSHH3kg3ScVdlB35UN2nuZSdcp8EqE1TVZnMPa9hJX5RBwxDERTHdXqVBkUYxtQyISi23/RQSF5q0yXOzRtULN65H8ppBmhhmREDntcQ6BY29BoWxqG97pN2438arQKZSSd1c9pSMEJB+hwls8AOO72oFkizEtPKwCQuzPIYwoE6atjXwHihCUAmbbbE+q8PEqAXtX7f2kxyqtBO43ymr7Rb2heD9VjSyNq6nzxOtVG2NU4h+s4OYGV4kta3VRlE9BAOuPozZA55DAIbzwWon60qsqxoTvsXWfFIhBVwE0Ncm9gHkStjAljS/kCZvYXHwPsKWCrC0QTB1I1ENw2qCrdkXu8V09R87z7yC8pUWCWyKIBW8uup1hQEeQI3KsjzMqK8bvmgf0b1VY9TV1S+94yh91X7+e7dh5+2IKl6dJQv6knXY03c4F8YjDW0Q3rtteRZhV5ql01lHEvAIUlRMu8CPAzhguFc7keW6x+2DdTMsvgX+OVcv2V/tl3BKUUjob2wUJhkv4iwNePEa2c55gp07T14Jh6Y5d6IydUUEHIIw9d5tp1ra8eCndDs2AyaNOcUOmFykR1ESZTlE+6ujKUZ+nmdQfYooK16h+rCvjjmHNiR9wfWHUtc0pjCcKIhcZ9pKOw7XPX6mJ/39ZgZR/fbmxuQzs9x9O09qYQT1Isphe+QltRA7DNow5fIqHMaP7ZWhQKXHYbBJqqCh0Qp5qnGaSG2O/e8DiM+S/eBaacfMMZ6CKC+KIo6C5E/jHPCa55wD5V5h0MJeKU2yNC7ifIbPO3C+6CsoLRsshXrwEVxuyiGsGvlLP25dMB7IG9//8OYv775yD7kPfPTZz7PFceEWXv38X7I+x/U="
