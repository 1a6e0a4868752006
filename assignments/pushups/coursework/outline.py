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
PRACTICE = "eJzdWm1v20YS/isLf3EMyATfX1LgCll2cEXQS9Hm7nAoDu5KXFmEKS7Lpazqivz3m5ndJZeSbDRAD7AvARKJS87OPjPPvFG/XzTyvhOtunjPfv79Yg7/ZZ4/Yxc38CmnT4vh0x18Sjz/y4z5nu8HM/bzVzxy8Uu7U5td+wuTTX1gzW67FJ1i/UYw3N9j3/WsUqyR7KHjpehmTElWC/4kWNUzuevZUqxlJxgvy6p58C7+PbMa+16QJUYB3wuNAvrTnV4PE1Th80YqEABC1Ab+VUyuHQU+w6dfd0L1lWwYV4+KbeSebXlzcDeLouGwUTic1nzE3SJz3n/JHVvJXdOLkjbx1WzYDD7wnu0FHqeu5V6UHpvj2WERUeAsgD1h04t5WbJdywRfbQwwlwrE1rtt856JJ9EdWKCf0E97FzO25rUSoDAJ6PmyFvdLoQ38DrT0r0aF8XtwRRjR18AuD19p9cTqz8qJpnL8c3IQmo6RYmzDFbtjVaOhkftjO7S7XrEb9wbGm3J8REOhrIUGvXwvf+F48JU8ZlDsK1xE6602cleX2sB4w9bY6w4NtRJ1rZdGB2f7qt+A76PK22XVcDoeSL9Bg4IX6HOZL2jGvtsNVmzvJRrQ94owcQxRhF5CSvNeO0ErupVoev4gtLLAmO2uBowbAW4I651sZYdbz9BliIRs3ckt81kvyetAbqQJbcXiEcytoC9/6ITYwiaAx231VJVE0OXh6DYCjKQRtihub7kNmtbAbpLE9hvRsKUEcGrRg1JIAcLOY38HU6DU/UYC5GXFH2TDa4P0pwaug4JkJ9dMcGMJLqPdZMsftQzFt4KgncFj1WqD3NG4g/Z7rr4dER85Y7AXGvtsgj1+z3J9NOQ6RKoOcNdk78ezXgIzr/FQHe/Bn0wUA6v0VVsfIJQZhdhD9QTrP61k34MXtJXHFhKwgc+PvG05wqPcQMAeBUiF3SoAfN+QfIu4b9WCM254sxKj2QDcJzQBhWH0xz0/oO3pBo/d1BUAZ+205T3sN5pIwb060MwIYLLjdJlCm7GFIcF7DNoWF6ti9toVRATnp9qBp6FSG16vmdq1LcQLE89d26zrqkVCrjlYZyWrxloZ+PTD/Gb+EcwK1OEe+0jG3aEUzDdy3YOyrqhOgJceyFfdOI9KZv8D/qPLf2+8k4IT+hXy+85+BqFaQUM6dHbSjhJc42KJG5a7FcSKZ+lFzm0JZv5GE56FR7FotMVSHCQYWdtoBtD07ABBRIE2mFJPwtNWqn6wf4ehGIP4BouMpRAN1Ry0DDiuxap3tlIriekgGNw3jOMkTuMif438L8LIz1L4N3jtLMtfO83QRz9jFrEqIlBEGTyJXCrRPSG3rOYaEbrhxIu+0QQpyS/PUsLkepN2RoLcLw/3bSeewLFBCV3MQWKl0iXJI/MH7ga60MUsTVJKAr4X6XooDOIwT7IgpouxvhhHmb4p0d/1l/RoMTsnIT/epzjSZloyWm2LMDZ/HW2LMMgzV9sCSvo8jIMsdbQtAj/TKjgqF67GeWgy8qBzEhZxAGISV+ciSOlP5uid+kmYRkGSFV9eN2dGKAM/cTAMYxfAyHzTyMW+a+U4dM1s17LJc/lEZmH3+/LKYjES5CPGQWANNG0ov4LC9J+ye6SmEYgs9rAoNCOJ8COPTMLS8XXgNCH9PDd1UciX/FFnrXxaFWpwXxNGs+PcOminD84feNV4Ol6i69V8JbTmQwrD/HLMBoM+FukkB0KtKTdmY7ND8ZtraacC/gjI97zUOKcuzmkyaVH+tMpnTty8dXoTahTmOvtOuhONF4o3EaEf2hH3ZCTJjeQPXVWabvxyfjljlzeXVya85X4EPUWKIc2sLV5YuzNruR/nGf5DLS+Ig7X5+eduXJk2vpvLVtzEU97B3c+LW7jqj+IWL4i7c8UdaX7nijv33OJk7WgscQSo0WeKpHvRKlkkZ6BzwVmcuXF4OEzOIOVicTN9enHu6QkwRXIKyOTGxXhxOrY4LUjM3ALdTo+1sH4nV7TFEs2g9HXN0ZNhholkOl5AaVYBGTq5B8qb6okIj1f1QOYSNv1QwYOU2/qu4s1DLZQ7nXKJsRW8uR8aATvVy8HXAiiy/WIY7uVhkeZJoEuQxeklPe7LEnguCNIsP51VQhxJ/TBKCj9JB7FpGELuB1dMBrGTS1psksZ5kkCdkg8VAioOSadZ1TsI3NMpnQaLgLm1SJfQImgoJUZ0xUqMrAi8klvRb6Ad0GEEAL+9xGWcdbK57i2YpFg0YzcztjADDow802EoVEnH58uzk/NNLunz5YF7vjsaLhrzkq2UTTMQ6+hYOPdSol7b00ENgxNcOobHfnqsqD05HtzYwxBaHdbieCpnmDc9ISQ5ENRqZMQIL6UkeuCMV02D7ehj6tcdTvW0l+mBtK6BAtswwZ16C13/5EQ60XVSX/Dj2I/yOA2SeOpbjjDzkCMmKOIkhNIynciCshR8N8x1VaX9SZaiBr4IPo4O4awmXXHMQHCCpq/6g24zkHKYZ1UtW4GJrOrfW3baGen8b5/+MadJa8BKQYkNKLyG/0u51cHBbFCZTAYJkm8FlRf7jrdUVTVs8c7zvCvrbM6B3eO9BN7/zYFPLTxxoOfc5QJ3htJzB1TCWN1VDxvoF5c7XfXLjqimHiF6Y0gA5fSes+GdCEk+UShIPT939Qm8wNUjBbYfDbd3WxptGz7g2wfkh/mOO+setcRKFNHVMCoXR02rDwCVfocESA7NC5pqZOtMpwGwR82XAudEuA421zcZZjpsdkffTxyzx+oMaf0sShON7tQYvp8UcBGXwq9mr+8XoZ9mZM0jsTEZ2Cy8aGRET8lOm1ntIRRhfU/5VDs4oY1ZlT9CAzJEwEdbcmuIpgmFnhlubZwR+x+FJQ2COCryOHwJFppmWfNPuoCV3LbAvYb6k4Zdg58RmU6dg87NazTxwbLScTD1zbmjTeHA0fxwxmEIg4JIcfuQ8dixuzNDScqvNIczE7fDcCq3Op9kBdqmWq3uYW/dcyQFJP0EyB1Merw0TPIgLYrIDv9rse6nWFm3pS7UDkplz+37B2S4nvjxYZgFnF8KTHTQQyg4CVYF6x7JOQ4E8CpQrpRCNZc9RSxEqt9glBsMhHPGWoIkgz3tPAy2iyDz8yQOM9tBwXOgCGHITUjGBC93k0PNqMFem9eOqNKGY2tVVus1dKfgFi1vRK19gt63tEK2NY5J+tUGnGl4kNQ2p9aKqsFLcPdhOAi9QVJkGeI+aak7UVd8WdWYFgy4+iURaWB9g96ksU8gWEAfXdKERejwhinEedFcSgDTuMfUjkRDdLgJuLo9t5up6j/D5DUIQmiEkiSJ31yKg7yGTg3OnoRvTvlrpKef+0WUh2lKEXr4xcEefbNqtLqq+q23kYd+dXD+9wg6GNyOHoFXj0IgvVfcbemtqOXgs8FlksqGSGNodm9mHHkERwhTf/oCJCuAr2mU5rFJLxpAAMepIDC+qR57LuPGoOAaAox1ZY/91fycgYIzRqxvLc2iGFJCmuRvMZoVSZAkYVYcT91eb4hwk8pEZSoNCTgEYWq820621BLibyDM3BLINsZMM8azYSiOoIP1kzx6i0wOiigKCj/z32IQBQ6nQZ4X4xz4FaZXCm5Tl0JvIh+y5XkrzOsI1ePPKkh/t4hDVL9bLI4Ldr3xfXsc24LAj6DCTMLCCW6hl0ZBBGQoYnEdDQVJe625UKlxLK8DMOiq9UPCKpzQUqFnfviBSHnsR9tZWIpq0+QexLm8gFJXXPvH4eJP5B7EojiPiyzK3pz3ht7wFuwInw/gBbyvIMOsMGuqwURwuSkH/2rEb/3QyJE7kDF++PHdXz5c2ZvsG1d6D+ucxZLiduJSX/4LavZhMg=="
