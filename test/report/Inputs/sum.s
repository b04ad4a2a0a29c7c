.arch sm_35
.kernel sum
.registers 42
    [stall=1] MOV R0, RZ
    [stall=9] MOV R2, c[0][0x140]
1:  [stall=1] IADD R0, R0, R2
    [stall=9] IADD32I R2, R2, -1
    [stall=13] ISETP.NE.AND P0, PT, R2, RZ, PT
    [stall=15] @P0 BRA 1b
    [stall=1] STS [RZ], R0
    [stall=1] EXIT
.end_kernel

.func leaf
    RET
.end_func
