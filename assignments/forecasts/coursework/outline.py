"""What this homework asks for: the form of each answer, and never a value for your own table."""

from . import kinds

FORMS = {
    "q1": {
        "days_at_level": kinds.Numbers(within=(0, None), labels=[1, 2, 3, 4]),
    },
    "q2": {
        "table_a": kinds.Grid(within=(0, None), rows=[1, 2, 3, 4], columns=[1, 2, 3, 4]),
    },
    "q3": {
        "share_correct": kinds.Number(within=(0, 1)),
        "chance_correct": kinds.Number(within=(0, 1)),
    },
    "q4": {
        "heidke": kinds.Number(within=(-1, 1)),
    },
    "q5": {
        "lazy_correct": kinds.Number(within=(0, 1)),
        "lazy_skill": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q6": {
        "credit": kinds.Grid(within=(0, 1), rows=[1, 2, 3, 4], columns=[1, 2, 3, 4]),
        "kappa_linear": kinds.Number(within=(-1, 1)),
    },
    "q7": {
        "kappa_quadratic": kinds.Number(within=(-1, 1)),
        "which_weights": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q8": {
        "cohen": kinds.Function(returns=kinds.Number(within=(-1, 1)), example=[[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 2, 2, 3, 4, 4, 1]]),
    },
    "q9": {
        "pair_kappas": kinds.Grid(within=(-1, 1), rows=['A', 'B', 'C', 'D'], columns=['A', 'B', 'C', 'D'], ignore_diagonal=True),
        "light_kappa": kinds.Number(within=(-1, 1)),
        "altman_label": kinds.Choice(options=['poor', 'fair', 'moderate', 'good', 'very good']),
    },
    "q10": {
        "panel_agreement": kinds.Number(within=(0, 1)),
        "panel_chance": kinds.Number(within=(0, 1)),
        "panel_kappa": kinds.Number(within=(-1, 1)),
    },
    "q11": {
        "kappa_by_level": kinds.Numbers(within=(-1, 1), labels=[1, 2, 3, 4]),
        "hardest_level": kinds.Number(within=(1, 4)),
    },
    "q12": {
        "z_by_level": kinds.Numbers(labels=[1, 2, 3, 4]),
        "hardest_p": kinds.PValue(),
        "advice": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
}
WRITTEN = {}
PRACTICE = "eJzVWdtu48gR/ZWGX5QAWoFk87p5CDzjHWwQ5GknCIJFYLSktkSYFy1JWaNZ7L/vqeoL2bKdlyTARDBmRHWzWJdTp6qav97t1XV8VNNjo190c/e9+PnXuxj/xXITrcVdgq+J+Srpa8VfU/qabaLf1iLaRFG8Fj/b26JNnLqPvT3aJJn95FZMtJGJ+1hx2FXYTwmxd5+P/aiFGrQYj/h3FP2TmI640mrsu434jO+/nPU41X0n1Pg8iqd+EGTM5u5fa2eFnK3IvREyno2I2IjF0+gZ7IoRX9Uk7kmu3qlx2oiP/bmbeEffabt+0bip3456eNF7PBrPvjP7tNodjShRd+Yuu03s+ubcwoh70dTjJNoz/hnOnXga+tbeEoupt19TtuhuUttGPyoToj/A5/Ef5zjRdcLXpb+WdJ2Yy8Ruj/wl75b+kjfH/jJd3Cvt5vnSSM79dbqQldrlyF8aWdEtXN41IQotiEILnIHvmJCEJkShCfG/NyEKTZBvmnD3z/48CI6GOKqRI3vRCv8NLtBDfxlvIHo6T6O4X40eTsu9QnX7ECEBbgxcPLC9426SbeHA5MaByTLd3gMDLqX/LH2Khdh/brwbSpazqFcLVlRS2k914/nw2e/ACPf7z39ME5RVP1CW7nTTwMvIWhNOWheXejpSomOh3dadYhEQHwTx7cCZhGWNHnf9gL0TpW20yRfG+1TIy83CJZ+JVWpAQpz0sNPdpA7a2IGHtucGiOs0HoT1oT/1A6m1xlV3brdAIFNIROQRG7zkJiOcWFLWboUtVjnjEPFQv9R7LepJbK+WCLsDOSHwqfHbP461dZz3uU2JvtkvnHjUHWjuAq31F7WbmqsY6sNx+jN7aHdU3e7GRUmaFHEepVW6cBHVEGeEuUmow6B1C/+I8Xw6AQWWkD2Bk7WnevcMX8EcJZ5UjcjXcObfR1LzAr0naLfg6UGrBhoi4JB2PiH6ZnWEW4w3oUielkWepTIxVCDUix4QI2P0dOl597haAHLxhK0m6IDxm6k+Nde6O6zhI3LloX7B7p92/TStSPGN+JFKi3++eNb6NCI4EHnpwDxbfP3eS2Kk0j7czE92MeyJmFaWPJJ4U86E4TBBvmhVdzUh2zY1QO0QjhD2Z0T0oCcTOapa4CwgbFIN419ZgrI/scYM0T3hCSY6VWbcLRLwE/JxdtB6NogsNZbcJN1I8oLVBQVDvf0esTMpeNT1/lkbYGVlFRdZVFZFAKw0zeMiKWWV3WTJDLCtvvaw0wBvLbp+Ele4Y9ypBjX/ddq0/Th5MA5EIOTBI4ACURrZOvZmmXP8iRIQlvXDHiJ7wkzswJaVWcx/yTeC/qzIiyrKc07H/yv0Exw+q2ftPXhRV8OW9/4mS0RrhjWv3UboTyS1M8g2Trlr1NdrSGHL5tYjTSabRUH8r7I8m0YEXR86Esp5yuFDcDirDTiOam/7ibalDnZyOUfmYnvXG38Zu57V6aQeQQZaDcauIq7yMirSIgsyqExlWmVJkUiLiQMh/V7sBr1HUlDBJRmirUfgdC2254lziFQJyUYPhIee26rFLbCzR16fKNBciFSrrXRaMzaZqHINcmAtyzjlv2VqU7QtaK2MjfjLxI+kpIa4LXvoBEDsTRNwWSSeYUPo1rmnyAgVqyplln6TBDKTXqDcj8yMZj80VXVHrudhprNu3tfq0HfKdUYb8dO5FT1cJ8ATANuXCbqYFsCC8G8uHbXrqpb5SNGymOCywTy9ZnxsgTsgxnVTBhVzLC0Wfzmr/YA+bGfgWCY5mkmZxzKAY55nOaxOq9zCccR9g2UoA2cHHsc+LXghRNyOItDCN7CabzfA44AB3yfxVA+jJQpmhImohdBOmendX8m0KKscafONpcYylQNcWAexww0uMPce9e7ZAI4DNZ5bFIjR+KTTF/dAi4IP57oh5qIV0xNSp+k8Th6je635LPD02PPvp0cb7xOq1SPrMNp5d3W/WovVh5UZAjJZxVVaxRnPCmbto13LZZylcVrIcl57cGtliYUsiXgogTis3b8t88NSZlHlAFRaRem85mXmEi1EJsuM1z4uZd7o8nFpw43Mj4HMCl1mlidGlYdAZGjCw1LkjSoPgVucyJspPHRs7g9hXju2CIbN0LFFeF/g2PyNNSezzO2neO3YIlwLHHujS+DY8o37vMxg+gw9e2ND4NkbXQLPzjLDidTPhL4Q2EOBw1Dv52GUYe6YCMxK5wH0u0nbV2OqzdNzd9FU5iHe5CpyjHIerTkVOND2FQzG5Yt5lzt0NELiUw0hnHXTUKvu0OjR9jEkziSdHVbzKomLIo+SgF+LLK5iKRO6vvuBOwz3ODZ0dDUJlMTPh7rtqJsnZ+NIUwZY7oj+D/T6XJ+CcuNLV7R4DnFno5+msDD1oEs3nKI2OfZc/Myly1fYV3OIoRhDbVfqZvd7f4r3iY55rGUjlwiqeYKoCW68ty0E5KGxpgUjy/FXp5tHH3fbPhWR5L9wsi2TBey42NDIRHq+9BOXIj6X4JLqHT0aX9POwMcbwUix1r/M+nOzYLpwKiFc5F/EdyKGQcPU6WE0vcbcOLxxJsGOdkMXD4voGj1wgVryGOlFQ+J4amo+WRDjRJijx46YLWbN2ZW+hl5tsFyFSoN2+dXpKQa+jg/RyBcox0+Td4/JMo4Bd3xUCB9cVKmosi+h2WoxQ4ZamTpOmcNGcSTWptK75pE7IXfQsQy7SVw7CsRov6okq5Y9SrqpXGvqjhPD0yt7AG06JNKeOhFCaYfWgowbDMOwbvNYrEgVf07xzRyYVDLzR4f/i0CyKkEogbbpaN3jMmA1O2rZ07Vr14wuQxiwYI5qC9ILWTDNynxh1bfV9S+ZO1Cu1apzIGOcrxxtiU+NRkcpTn1PyLMenJ1nJm6ECSHgQ9EbUIWDvBK7hsogMfK+fnqCOXCI4V0/sEIn/PHzV9RPnlXjpt+1ZzUTfazT2cKikC7Ggu319uUVRy1DiNKq8m+hoiTN07gqY27GzWuoPKkoPeNc+tdQVVSlUlavGiUjV0qZoqPLuCgZuZAgszKKSzm/3SrwsKgoZeHFRlWU5TnYv0jnLsGOmYZXiS4BYpqpvPH2R/3lhGjr/QyBI4o1eW+rgKS/cgNQj2ZQHXSLrt0evfJmmpl6hgCKWBeMKM6uAp6KKlnyPGDf2uUlU1Q+21UkiUSPHC/e2lUo0EWWFnHhX43sdde3dGCOJqbRxEudL1xbgzs3Wb9dttq5bFHRaIMy5c6f++GZgWiIiLNiqlvtkaMmTwyWZyDdVFRKeHeSxKRh0PT1DSTF2SbFMJkg271jsgKDZ1FFDkZxij4/Tcq4SN1rxXgT04uMLEtfg0hmFc+FmYNmLDcyQmcZMZfwG8oU9+RVVTBUSSLmko0FpvWzPYPaO/Z4UdTO7ewp0jjBSAVq0MOAMNTm6MxMwugR+8m60ZJQwKOmn7RiQ0Euy10vQNMm9aqu+ttTV+zX4/R4sgevOeZx5OPtiX4p07SUSXA0QRGdVN04KHTgAzqBOKNgvPc2h5rZea7NsyyGL+UtLaNUuYGYG0k84Cu1KafvXlRz1sE++96NFBkdjdfOZXyISMvWTO+3r+vFuYZtsVnCG7YEUn/7He7dXvU="
