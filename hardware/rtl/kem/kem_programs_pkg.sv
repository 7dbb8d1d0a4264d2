// The KEM core's programs and constants. Do not edit: `python -m programs` writes it.
package kem_programs_pkg;

  function automatic int front_address_bits(input int q);
    front_address_bits = 0;
    if (q != 7681) front_address_bits = 9;
    if (q == 7681) front_address_bits = 10;
  endfunction

  function automatic int back_address_bits(input int q);
    back_address_bits = 0;
    if (q != 7681) back_address_bits = 9;
    if (q == 7681) back_address_bits = 10;
  endfunction

  function automatic int sets(input int q);
    sets = 0;
    if (q != 7681) sets = 14;
    if (q == 7681) sets = 1008;
  endfunction

  function automatic int product_bound(input int q);
    product_bound = 0;
    if (q != 7681) product_bound = 54243072;
    if (q == 7681) product_bound = 1353610440;
  endfunction

  function automatic int codings(input int q);
    codings = 0;
    if (q != 7681) codings = 8;
    if (q == 7681) codings = 15;
  endfunction

  function automatic int coding_kind(input int q, input int i);
    coding_kind = 0;
    if (q != 7681 && i == 0) coding_kind = 0;
    if (q != 7681 && i == 1) coding_kind = 1;
    if (q != 7681 && i == 2) coding_kind = 1;
    if (q != 7681 && i == 3) coding_kind = 1;
    if (q != 7681 && i == 4) coding_kind = 1;
    if (q != 7681 && i == 5) coding_kind = 1;
    if (q != 7681 && i == 6) coding_kind = 3;
    if (q != 7681 && i == 7) coding_kind = 3;
    if (q == 7681 && i == 0) coding_kind = 0;
    if (q == 7681 && i == 1) coding_kind = 0;
    if (q == 7681 && i == 2) coding_kind = 1;
    if (q == 7681 && i == 3) coding_kind = 1;
    if (q == 7681 && i == 4) coding_kind = 1;
    if (q == 7681 && i == 5) coding_kind = 1;
    if (q == 7681 && i == 6) coding_kind = 1;
    if (q == 7681 && i == 7) coding_kind = 1;
    if (q == 7681 && i == 8) coding_kind = 1;
    if (q == 7681 && i == 9) coding_kind = 2;
    if (q == 7681 && i == 10) coding_kind = 3;
    if (q == 7681 && i == 11) coding_kind = 3;
    if (q == 7681 && i == 12) coding_kind = 3;
    if (q == 7681 && i == 13) coding_kind = 3;
    if (q == 7681 && i == 14) coding_kind = 3;
  endfunction

  function automatic int coding_bits(input int q, input int i);
    coding_bits = 0;
    if (q != 7681 && i == 0) coding_bits = 12;
    if (q != 7681 && i == 1) coding_bits = 1;
    if (q != 7681 && i == 2) coding_bits = 4;
    if (q != 7681 && i == 3) coding_bits = 5;
    if (q != 7681 && i == 4) coding_bits = 10;
    if (q != 7681 && i == 5) coding_bits = 11;
    if (q != 7681 && i == 6) coding_bits = 4;
    if (q != 7681 && i == 7) coding_bits = 6;
    if (q == 7681 && i == 0) coding_bits = 13;
    if (q == 7681 && i == 1) coding_bits = 16;
    if (q == 7681 && i == 2) coding_bits = 1;
    if (q == 7681 && i == 3) coding_bits = 3;
    if (q == 7681 && i == 4) coding_bits = 4;
    if (q == 7681 && i == 5) coding_bits = 5;
    if (q == 7681 && i == 6) coding_bits = 9;
    if (q == 7681 && i == 7) coding_bits = 10;
    if (q == 7681 && i == 8) coding_bits = 11;
    if (q == 7681 && i == 9) coding_bits = 10;
    if (q == 7681 && i == 10) coding_bits = 2;
    if (q == 7681 && i == 11) coding_bits = 4;
    if (q == 7681 && i == 12) coding_bits = 6;
    if (q == 7681 && i == 13) coding_bits = 8;
    if (q == 7681 && i == 14) coding_bits = 16;
  endfunction

  function automatic int front_entry(input int q, input logic [3:0] set, input logic [1:0] operation);
    front_entry = 0;
    if (q == 3329 && set == 1 && operation == 1) front_entry = 0;
    if (q == 3329 && set == 1 && operation == 2) front_entry = 20;
    if (q == 3329 && set == 1 && operation == 3) front_entry = 43;
    if (q == 3329 && set == 2 && operation == 1) front_entry = 77;
    if (q == 3329 && set == 2 && operation == 2) front_entry = 104;
    if (q == 3329 && set == 2 && operation == 3) front_entry = 135;
    if (q == 3329 && set == 3 && operation == 1) front_entry = 179;
    if (q == 3329 && set == 3 && operation == 2) front_entry = 215;
    if (q == 3329 && set == 3 && operation == 3) front_entry = 256;
    if (q == 7681 && set == 4 && operation == 1) front_entry = 0;
    if (q == 7681 && set == 4 && operation == 2) front_entry = 20;
    if (q == 7681 && set == 4 && operation == 3) front_entry = 52;
    if (q == 7681 && set == 5 && operation == 1) front_entry = 88;
    if (q == 7681 && set == 5 && operation == 2) front_entry = 115;
    if (q == 7681 && set == 5 && operation == 3) front_entry = 155;
    if (q == 7681 && set == 6 && operation == 1) front_entry = 201;
    if (q == 7681 && set == 6 && operation == 2) front_entry = 228;
    if (q == 7681 && set == 6 && operation == 3) front_entry = 268;
    if (q == 7681 && set == 7 && operation == 1) front_entry = 314;
    if (q == 7681 && set == 7 && operation == 2) front_entry = 350;
    if (q == 7681 && set == 7 && operation == 3) front_entry = 400;
    if (q == 7681 && set == 8 && operation == 1) front_entry = 458;
    if (q == 7681 && set == 8 && operation == 2) front_entry = 485;
    if (q == 7681 && set == 8 && operation == 3) front_entry = 525;
    if (q == 7681 && set == 9 && operation == 1) front_entry = 571;
    if (q == 7681 && set == 9 && operation == 2) front_entry = 598;
    if (q == 7681 && set == 9 && operation == 3) front_entry = 629;
  endfunction

  function automatic int back_entry(input int q, input logic [3:0] set, input logic [1:0] operation);
    back_entry = 0;
    if (q == 3329 && set == 1 && operation == 1) back_entry = 0;
    if (q == 3329 && set == 1 && operation == 2) back_entry = 19;
    if (q == 3329 && set == 1 && operation == 3) back_entry = 42;
    if (q == 3329 && set == 2 && operation == 1) back_entry = 76;
    if (q == 3329 && set == 2 && operation == 2) back_entry = 107;
    if (q == 3329 && set == 2 && operation == 3) back_entry = 142;
    if (q == 3329 && set == 3 && operation == 1) back_entry = 192;
    if (q == 3329 && set == 3 && operation == 2) back_entry = 237;
    if (q == 3329 && set == 3 && operation == 3) back_entry = 286;
    if (q == 7681 && set == 4 && operation == 1) back_entry = 0;
    if (q == 7681 && set == 4 && operation == 2) back_entry = 17;
    if (q == 7681 && set == 4 && operation == 3) back_entry = 43;
    if (q == 7681 && set == 5 && operation == 1) back_entry = 78;
    if (q == 7681 && set == 5 && operation == 2) back_entry = 106;
    if (q == 7681 && set == 5 && operation == 3) back_entry = 146;
    if (q == 7681 && set == 6 && operation == 1) back_entry = 198;
    if (q == 7681 && set == 6 && operation == 2) back_entry = 226;
    if (q == 7681 && set == 6 && operation == 3) back_entry = 266;
    if (q == 7681 && set == 7 && operation == 1) back_entry = 318;
    if (q == 7681 && set == 7 && operation == 2) back_entry = 359;
    if (q == 7681 && set == 7 && operation == 3) back_entry = 415;
    if (q == 7681 && set == 8 && operation == 1) back_entry = 486;
    if (q == 7681 && set == 8 && operation == 2) back_entry = 514;
    if (q == 7681 && set == 8 && operation == 3) back_entry = 554;
    if (q == 7681 && set == 9 && operation == 1) back_entry = 606;
    if (q == 7681 && set == 9 && operation == 2) back_entry = 634;
    if (q == 7681 && set == 9 && operation == 3) back_entry = 674;
  endfunction

  // verilator lint_off UNUSEDPARAM

  localparam logic [1024*36-1:0] FRONT_3329 = {
    // ML-KEM-512 keygen
    36'h062008000,  // RECEIVE d
    36'h0b2008001,  // RECEIVE z
    36'h362008c80,  // HASH d 2
    36'h4b0008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h763009407,  // NOISE sigma 0
    36'h763009447,  // NOISE sigma 1
    36'h763009487,  // NOISE sigma 2
    36'h8b0009c00,  // ENTRY rho 0 0
    36'h8b0009c40,  // ENTRY rho 1 0
    36'h7630094c7,  // NOISE sigma 3
    36'h8b0009c10,  // ENTRY rho 0 1
    36'h8b0009c50,  // ENTRY rho 1 1
    36'ha00000003,  // SYNC 3
    36'h298060000,  // ABSORB pk
    36'ha00000004,  // SYNC 4
    36'h3a4068000,  // HASH rest of pk
    36'h4b1008001,  // SQUEEZE h
    36'h180198002,  // SEND sk
    36'h1980c8001,  // SEND pk
    // ML-KEM-512 encaps
    36'h0000c8000,  // RECEIVE pk
    36'h065008001,  // RECEIVE m
    36'h3000c8000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008800,  // ABSORB m
    36'h368008800,  // HASH H(pk)
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h767009407,  // NOISE coins 0
    36'h767009447,  // NOISE coins 1
    36'h818009c00,  // ENTRY rho 0 0
    36'h818009c10,  // ENTRY rho 0 1
    36'h767009486,  // NOISE coins 2
    36'h818009c40,  // ENTRY rho 1 0
    36'h818009c50,  // ENTRY rho 1 1
    36'h7670094c6,  // NOISE coins 3
    36'h900060000,  // DECODE t[0]
    36'h90c060000,  // DECODE t[1]
    36'h767009506,  // NOISE coins 4
    36'h965008001,  // DECODE m
    36'ha00000003,  // SYNC 3
    36'h1310c0000,  // SEND ct
    36'h166008001,  // SEND K
    // ML-KEM-512 decaps
    36'h080198002,  // RECEIVE sk
    36'h0310c0001,  // RECEIVE ct
    36'h931050004,  // DECODE u[0]
    36'h93b050004,  // DECODE u[1]
    36'h980060000,  // DECODE s[0]
    36'h98c060000,  // DECODE s[1]
    36'h945020002,  // DECODE v
    36'h3980c8000,  // HASH pk
    36'h5b1008000,  // EQUAL h
    36'h2b2009000,  // ABSORB z
    36'h3310c1000,  // HASH ct
    36'h46a009001,  // SQUEEZE rejection
    36'ha00000001,  // SYNC 1
    36'h265008800,  // ABSORB m
    36'h3b1008800,  // HASH h
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h767009407,  // NOISE coins 0
    36'h767009447,  // NOISE coins 1
    36'h8b0009c00,  // ENTRY rho 0 0
    36'h8b0009c10,  // ENTRY rho 0 1
    36'h767009486,  // NOISE coins 2
    36'h8b0009c40,  // ENTRY rho 1 0
    36'h8b0009c50,  // ENTRY rho 1 1
    36'h7670094c6,  // NOISE coins 3
    36'h998060000,  // DECODE t[0]
    36'h9a4060000,  // DECODE t[1]
    36'h767009506,  // NOISE coins 4
    36'h965008001,  // DECODE m
    36'ha00000004,  // SYNC 4
    36'h666009800,  // SELECT K
    36'h66a009801,  // SELECT rejection
    36'h46b009801,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // ML-KEM-768 keygen
    36'h062008000,  // RECEIVE d
    36'h0ca008001,  // RECEIVE z
    36'h362008cc0,  // HASH d 3
    36'h4c8008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h763009406,  // NOISE sigma 0
    36'h763009446,  // NOISE sigma 1
    36'h763009486,  // NOISE sigma 2
    36'h7630094c6,  // NOISE sigma 3
    36'h8c8009c00,  // ENTRY rho 0 0
    36'h8c8009c40,  // ENTRY rho 1 0
    36'h8c8009c80,  // ENTRY rho 2 0
    36'h763009506,  // NOISE sigma 4
    36'h8c8009c10,  // ENTRY rho 0 1
    36'h8c8009c50,  // ENTRY rho 1 1
    36'h8c8009c90,  // ENTRY rho 2 1
    36'h763009546,  // NOISE sigma 5
    36'h8c8009c20,  // ENTRY rho 0 2
    36'h8c8009c60,  // ENTRY rho 1 2
    36'h8c8009ca0,  // ENTRY rho 2 2
    36'ha00000005,  // SYNC 5
    36'h2a40c0000,  // ABSORB pk
    36'ha00000006,  // SYNC 6
    36'h3bc068000,  // HASH rest of pk
    36'h4c9008001,  // SQUEEZE h
    36'h180258002,  // SEND sk
    36'h1a4128001,  // SEND pk
    // ML-KEM-768 encaps
    36'h000128000,  // RECEIVE pk
    36'h065008001,  // RECEIVE m
    36'h300128000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008800,  // ABSORB m
    36'h368008800,  // HASH H(pk)
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h767009406,  // NOISE coins 0
    36'h767009446,  // NOISE coins 1
    36'h767009486,  // NOISE coins 2
    36'h824009c00,  // ENTRY rho 0 0
    36'h824009c10,  // ENTRY rho 0 1
    36'h824009c20,  // ENTRY rho 0 2
    36'h7670094c6,  // NOISE coins 3
    36'h824009c40,  // ENTRY rho 1 0
    36'h824009c50,  // ENTRY rho 1 1
    36'h824009c60,  // ENTRY rho 1 2
    36'h767009506,  // NOISE coins 4
    36'h824009c80,  // ENTRY rho 2 0
    36'h824009c90,  // ENTRY rho 2 1
    36'h824009ca0,  // ENTRY rho 2 2
    36'h767009546,  // NOISE coins 5
    36'h900060000,  // DECODE t[0]
    36'h90c060000,  // DECODE t[1]
    36'h918060000,  // DECODE t[2]
    36'h767009586,  // NOISE coins 6
    36'h965008001,  // DECODE m
    36'ha00000004,  // SYNC 4
    36'h131110000,  // SEND ct
    36'h166008001,  // SEND K
    // ML-KEM-768 decaps
    36'h080258002,  // RECEIVE sk
    36'h031110001,  // RECEIVE ct
    36'h931050004,  // DECODE u[0]
    36'h93b050004,  // DECODE u[1]
    36'h945050004,  // DECODE u[2]
    36'h980060000,  // DECODE s[0]
    36'h98c060000,  // DECODE s[1]
    36'h998060000,  // DECODE s[2]
    36'h94f020002,  // DECODE v
    36'h3a4128000,  // HASH pk
    36'h5c9008000,  // EQUAL h
    36'h2ca009000,  // ABSORB z
    36'h331111000,  // HASH ct
    36'h46a009001,  // SQUEEZE rejection
    36'ha00000001,  // SYNC 1
    36'h265008800,  // ABSORB m
    36'h3c9008800,  // HASH h
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h767009406,  // NOISE coins 0
    36'h767009446,  // NOISE coins 1
    36'h767009486,  // NOISE coins 2
    36'h8c8009c00,  // ENTRY rho 0 0
    36'h8c8009c10,  // ENTRY rho 0 1
    36'h8c8009c20,  // ENTRY rho 0 2
    36'h7670094c6,  // NOISE coins 3
    36'h8c8009c40,  // ENTRY rho 1 0
    36'h8c8009c50,  // ENTRY rho 1 1
    36'h8c8009c60,  // ENTRY rho 1 2
    36'h767009506,  // NOISE coins 4
    36'h8c8009c80,  // ENTRY rho 2 0
    36'h8c8009c90,  // ENTRY rho 2 1
    36'h8c8009ca0,  // ENTRY rho 2 2
    36'h767009546,  // NOISE coins 5
    36'h9a4060000,  // DECODE t[0]
    36'h9b0060000,  // DECODE t[1]
    36'h9bc060000,  // DECODE t[2]
    36'h767009586,  // NOISE coins 6
    36'h965008001,  // DECODE m
    36'ha00000005,  // SYNC 5
    36'h666009800,  // SELECT K
    36'h66a009801,  // SELECT rejection
    36'h46b009801,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // ML-KEM-1024 keygen
    36'h062008000,  // RECEIVE d
    36'h0e2008001,  // RECEIVE z
    36'h362008d00,  // HASH d 4
    36'h4e0008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h763009406,  // NOISE sigma 0
    36'h763009446,  // NOISE sigma 1
    36'h763009486,  // NOISE sigma 2
    36'h7630094c6,  // NOISE sigma 3
    36'h763009506,  // NOISE sigma 4
    36'h8e0009c00,  // ENTRY rho 0 0
    36'h8e0009c40,  // ENTRY rho 1 0
    36'h8e0009c80,  // ENTRY rho 2 0
    36'h8e0009cc0,  // ENTRY rho 3 0
    36'h763009546,  // NOISE sigma 5
    36'h8e0009c10,  // ENTRY rho 0 1
    36'h8e0009c50,  // ENTRY rho 1 1
    36'h8e0009c90,  // ENTRY rho 2 1
    36'h8e0009cd0,  // ENTRY rho 3 1
    36'h763009586,  // NOISE sigma 6
    36'h8e0009c20,  // ENTRY rho 0 2
    36'h8e0009c60,  // ENTRY rho 1 2
    36'h8e0009ca0,  // ENTRY rho 2 2
    36'h8e0009ce0,  // ENTRY rho 3 2
    36'h7630095c6,  // NOISE sigma 7
    36'h8e0009c30,  // ENTRY rho 0 3
    36'h8e0009c70,  // ENTRY rho 1 3
    36'h8e0009cb0,  // ENTRY rho 2 3
    36'h8e0009cf0,  // ENTRY rho 3 3
    36'ha00000007,  // SYNC 7
    36'h2b0120000,  // ABSORB pk
    36'ha00000008,  // SYNC 8
    36'h3d4068000,  // HASH rest of pk
    36'h4e1008001,  // SQUEEZE h
    36'h180318002,  // SEND sk
    36'h1b0188001,  // SEND pk
    // ML-KEM-1024 encaps
    36'h000188000,  // RECEIVE pk
    36'h065008001,  // RECEIVE m
    36'h300188000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008800,  // ABSORB m
    36'h368008800,  // HASH H(pk)
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h767009406,  // NOISE coins 0
    36'h767009446,  // NOISE coins 1
    36'h767009486,  // NOISE coins 2
    36'h7670094c6,  // NOISE coins 3
    36'h830009c00,  // ENTRY rho 0 0
    36'h830009c10,  // ENTRY rho 0 1
    36'h830009c20,  // ENTRY rho 0 2
    36'h830009c30,  // ENTRY rho 0 3
    36'h767009506,  // NOISE coins 4
    36'h830009c40,  // ENTRY rho 1 0
    36'h830009c50,  // ENTRY rho 1 1
    36'h830009c60,  // ENTRY rho 1 2
    36'h830009c70,  // ENTRY rho 1 3
    36'h767009546,  // NOISE coins 5
    36'h830009c80,  // ENTRY rho 2 0
    36'h830009c90,  // ENTRY rho 2 1
    36'h830009ca0,  // ENTRY rho 2 2
    36'h830009cb0,  // ENTRY rho 2 3
    36'h767009586,  // NOISE coins 6
    36'h830009cc0,  // ENTRY rho 3 0
    36'h830009cd0,  // ENTRY rho 3 1
    36'h830009ce0,  // ENTRY rho 3 2
    36'h830009cf0,  // ENTRY rho 3 3
    36'h7670095c6,  // NOISE coins 7
    36'h900060000,  // DECODE t[0]
    36'h90c060000,  // DECODE t[1]
    36'h918060000,  // DECODE t[2]
    36'h924060000,  // DECODE t[3]
    36'h767009606,  // NOISE coins 8
    36'h965008001,  // DECODE m
    36'ha00000005,  // SYNC 5
    36'h131188000,  // SEND ct
    36'h166008001,  // SEND K
    // ML-KEM-1024 decaps
    36'h080318002,  // RECEIVE sk
    36'h031188001,  // RECEIVE ct
    36'h931058005,  // DECODE u[0]
    36'h93c058005,  // DECODE u[1]
    36'h947058005,  // DECODE u[2]
    36'h952058005,  // DECODE u[3]
    36'h980060000,  // DECODE s[0]
    36'h98c060000,  // DECODE s[1]
    36'h998060000,  // DECODE s[2]
    36'h9a4060000,  // DECODE s[3]
    36'h95d028003,  // DECODE v
    36'h3b0188000,  // HASH pk
    36'h5e1008000,  // EQUAL h
    36'h2e2009000,  // ABSORB z
    36'h331189000,  // HASH ct
    36'h46a009001,  // SQUEEZE rejection
    36'ha00000001,  // SYNC 1
    36'h265008800,  // ABSORB m
    36'h3e1008800,  // HASH h
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h767009406,  // NOISE coins 0
    36'h767009446,  // NOISE coins 1
    36'h767009486,  // NOISE coins 2
    36'h7670094c6,  // NOISE coins 3
    36'h8e0009c00,  // ENTRY rho 0 0
    36'h8e0009c10,  // ENTRY rho 0 1
    36'h8e0009c20,  // ENTRY rho 0 2
    36'h8e0009c30,  // ENTRY rho 0 3
    36'h767009506,  // NOISE coins 4
    36'h8e0009c40,  // ENTRY rho 1 0
    36'h8e0009c50,  // ENTRY rho 1 1
    36'h8e0009c60,  // ENTRY rho 1 2
    36'h8e0009c70,  // ENTRY rho 1 3
    36'h767009546,  // NOISE coins 5
    36'h8e0009c80,  // ENTRY rho 2 0
    36'h8e0009c90,  // ENTRY rho 2 1
    36'h8e0009ca0,  // ENTRY rho 2 2
    36'h8e0009cb0,  // ENTRY rho 2 3
    36'h767009586,  // NOISE coins 6
    36'h8e0009cc0,  // ENTRY rho 3 0
    36'h8e0009cd0,  // ENTRY rho 3 1
    36'h8e0009ce0,  // ENTRY rho 3 2
    36'h8e0009cf0,  // ENTRY rho 3 3
    36'h7670095c6,  // NOISE coins 7
    36'h9b0060000,  // DECODE t[0]
    36'h9bc060000,  // DECODE t[1]
    36'h9c8060000,  // DECODE t[2]
    36'h9d4060000,  // DECODE t[3]
    36'h767009606,  // NOISE coins 8
    36'h965008001,  // DECODE m
    36'ha00000006,  // SYNC 6
    36'h666009800,  // SELECT K
    36'h66a009801,  // SELECT rejection
    36'h46b009801,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    25632'd0
  };

  localparam logic [1024*36-1:0] BACK_3329 = {
    // ML-KEM-512 keygen
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h0c060c600,  // STORE s[1] = 3
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0c0014c00,  // STORE t[0] = 0
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0c0015200,  // STORE t[1] = 0
    36'h000000000,  // HALT
    // ML-KEM-512 encaps
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019888,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019d88,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h020320000,  // LOAD 0 += queue
    36'h0c002a284,  // STORE v = 0
    36'h000000000,  // HALT
    // ML-KEM-512 decaps
    36'h024618000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024618000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0033282,  // STORE m = 0
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019889,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019d89,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h020320000,  // LOAD 0 += queue
    36'h0c002a285,  // STORE v == 0
    36'h000000000,  // HALT
    // ML-KEM-768 keygen
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h0c060c600,  // STORE s[1] = 3
    36'h024600000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h0c0a0cc00,  // STORE s[2] = 5
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0c0015200,  // STORE t[0] = 0
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0c0015800,  // STORE t[1] = 0
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0c0015e00,  // STORE t[2] = 0
    36'h000000000,  // HALT
    // ML-KEM-768 encaps
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h024600000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019888,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019d88,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c001a288,  // STORE u[2] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h020320000,  // LOAD 0 += queue
    36'h0c002a784,  // STORE v = 0
    36'h000000000,  // HALT
    // ML-KEM-768 decaps
    36'h024618000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024618000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h024618000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0033282,  // STORE m = 0
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h024600000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019889,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0019d89,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c001a289,  // STORE u[2] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h020320000,  // LOAD 0 += queue
    36'h0c002a785,  // STORE v == 0
    36'h000000000,  // HALT
    // ML-KEM-1024 keygen
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h0c060c600,  // STORE s[1] = 3
    36'h024600000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h0c0a0cc00,  // STORE s[2] = 5
    36'h024600000,  // LOAD 2 = queue
    36'h04e400000,  // NTT 7 = 2
    36'h0fee00000,  // TIMES_X 15 = 7
    36'h0c0e0d200,  // STORE s[3] = 7
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h0c0015800,  // STORE t[0] = 0
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h0c0015e00,  // STORE t[1] = 0
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h0c0016400,  // STORE t[2] = 0
    36'h024610000,  // LOAD 2 = queue
    36'h040400000,  // NTT 0 = 2
    36'h0a0300000,  // MAC 0 += 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h0c0016a00,  // STORE t[3] = 0
    36'h000000000,  // HALT
    // ML-KEM-1024 encaps
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h024600000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h024600000,  // LOAD 2 = queue
    36'h04e400000,  // NTT 7 = 2
    36'h0fee00000,  // TIMES_X 15 = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c003988a,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0039e0a,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c003a38a,  // STORE u[2] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c003a90a,  // STORE u[3] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h020320000,  // LOAD 0 += queue
    36'h0c0042e86,  // STORE v = 0
    36'h000000000,  // HALT
    // ML-KEM-1024 decaps
    36'h024618000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024618000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h024618000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h024618000,  // LOAD 2 = queue
    36'h04e400000,  // NTT 7 = 2
    36'h0fee00000,  // TIMES_X 15 = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c004b282,  // STORE m = 0
    36'h024600000,  // LOAD 2 = queue
    36'h042400000,  // NTT 1 = 2
    36'h0f2200000,  // TIMES_X 9 = 1
    36'h024600000,  // LOAD 2 = queue
    36'h046400000,  // NTT 3 = 2
    36'h0f6600000,  // TIMES_X 11 = 3
    36'h024600000,  // LOAD 2 = queue
    36'h04a400000,  // NTT 5 = 2
    36'h0faa00000,  // TIMES_X 13 = 5
    36'h024600000,  // LOAD 2 = queue
    36'h04e400000,  // NTT 7 = 2
    36'h0fee00000,  // TIMES_X 15 = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c003988b,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c0039e0b,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c003a38b,  // STORE u[2] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h0c003a90b,  // STORE u[3] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080400000,  // UNTWIST 0 = 2
    36'h020320000,  // LOAD 0 += queue
    36'h0c0042e87,  // STORE v == 0
    36'h000000000,  // HALT
    24120'd0
  };

  localparam logic [512*48-1:0] CONSTANTS_3329 = {
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a, 48'hd0ad0ad0ad0a,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99, 48'ha13a13e99e99,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h58e58e5d55d5, 48'h0ca0ca11f11f, 48'h58e58e5d55d5, 48'h0ca0ca11f11f,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'h26e26ef55f55, 48'h0b60b6629629, 48'hb4eb4e3c23c2, 48'h5bc5bca3ea3e,
    48'had3ad323d23d, 48'h17f17f108108, 48'h5b25b2cc3cc3, 48'hf7ef7e9be9be,
    48'h3f93f9d57d57, 48'h2602602dc2dc, 48'h19b19b9fa9fa, 48'h9dd9ddf33f33,
    48'had3ad323d23d, 48'h17f17f108108, 48'h5b25b2cc3cc3, 48'hf7ef7e9be9be,
    48'h3f93f9d57d57, 48'h2602602dc2dc, 48'h19b19b9fa9fa, 48'h9dd9ddf33f33,
    48'had3ad323d23d, 48'h17f17f108108, 48'h5b25b2cc3cc3, 48'hf7ef7e9be9be,
    48'h3f93f9d57d57, 48'h2602602dc2dc, 48'h19b19b9fa9fa, 48'h9dd9ddf33f33,
    48'had3ad323d23d, 48'h17f17f108108, 48'h5b25b2cc3cc3, 48'hf7ef7e9be9be,
    48'h3f93f9d57d57, 48'h2602602dc2dc, 48'h19b19b9fa9fa, 48'h9dd9ddf33f33,
    48'h28c28c4c74c7, 48'h3f73f7dd8dd8, 48'h5d35d3af3af3, 48'h9f89f8ee6ee6,
    48'hff8ff8204204, 48'hd66d66ec0ec0, 48'hb76b769ae9ae, 48'h5bd5bd07e07e,
    48'hfa6fa6cabcab, 48'h33e33eef1ef1, 48'ha73a7306b06b, 48'hc49c49f09f09,
    48'h3c13c1e72e72, 48'hd2bd2ba1ca1c, 48'hbd7bd71c01c0, 48'hb05b052a52a5,
    48'h28c28c4c74c7, 48'h3f73f7dd8dd8, 48'h5d35d3af3af3, 48'h9f89f8ee6ee6,
    48'hff8ff8204204, 48'hd66d66ec0ec0, 48'hb76b769ae9ae, 48'h5bd5bd07e07e,
    48'hfa6fa6cabcab, 48'h33e33eef1ef1, 48'ha73a7306b06b, 48'hc49c49f09f09,
    48'h3c13c1e72e72, 48'hd2bd2ba1ca1c, 48'hbd7bd71c01c0, 48'hb05b052a52a5,
    48'h1ae1aebb1bb1, 48'h34b34b22b22b, 48'h367367b1db1d, 48'h06906960e60e,
    48'h24b24b1a61a6, 48'hf15f150b10b1, 48'he34e34eddedd, 48'h675675626626,
    48'h30a30af0af0a, 48'hf6df6d487487, 48'h5cb5cbcf7cf7, 48'h45f45fda6da6,
    48'h2842849ca9ca, 48'h15d15dc98c98, 48'h1491491a21a2, 48'hfb5fb5f64f64,
    48'h449449331331, 48'h26226225b25b, 48'hafbafb52a52a, 48'h180180a47a47,
    48'hf78f78b41b41, 48'hac9ac94c24c2, 48'h0dc0dcc96c96, 48'h985985b5db5d,
    48'ha06a06b5fb5f, 48'h31a31ab02b02, 48'hcaacaaa1aa1a, 48'h1de1dec9ac9a,
    48'hecceccf94f94, 48'h3df3df3e43e4, 48'ha4ca4c3be3be, 48'h65c65c5f25f2,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'hbecbecbecbec, 48'h623623623623, 48'ha44a44a44a44, 48'h082082082082,
    48'hf36f36f36f36, 48'hda0da0da0da0, 48'hf4af4af4af4a, 48'he81e81e81e81,
    48'h5ed5ed5ed5ed, 48'he65e65e65e65, 48'h4b24b24b24b2, 48'ha4ea4ea4ea4e,
    48'ha72a72a72a72, 48'hc07c07c07c07, 48'hd92d92d92d92, 48'h52d52d52d52d,
    48'h2f62f62f62f6, 48'h0cd0cd0cd0cd, 48'h5c25c25c25c2, 48'h642642642642,
    48'hee1ee1ee1ee1, 48'hd24d24d24d24, 48'h9d79d79d79d7, 48'hef8ef8ef8ef8,
    48'h167167167167, 48'h606606606606, 48'hc3ec3ec3ec3e, 48'h33d33d33d33d,
    48'ha2ba2ba2ba2b, 48'h2a92a92a92a9, 48'h0ab0ab0ab0ab, 48'hdc3dc3dc3dc3,
    48'h4fb4fbbecbec, 48'ha43a43623623, 48'h3b73b7a44a44, 48'h608608082082,
    48'h2d52d5f36f36, 48'h29a29ada0da0, 48'hcc2cc2f4af4a, 48'hc09c09e81e81,
    48'h4294295ed5ed, 48'h48a48ae65e65, 48'h58d58d4b24b2, 48'ha2da2da4ea4e,
    48'hc3fc3fa72a72, 48'h008008c07c07, 48'h05a05ad92d92, 48'hd74d7452d52d,
    48'hd5bd5b2f62f6, 48'hf82f820cd0cd, 48'h0f70f75c25c2, 48'h11a11a642642,
    48'h5e45e4ee1ee1, 48'h140140d24d24, 48'h10f10f9d79d7, 48'h228228ef8ef8,
    48'he40e40167167, 48'h652652606606, 48'hf95f95c3ec3e, 48'h50d50d33d33d,
    48'h18e18ea2ba2b, 48'hdfcdfc2a92a9, 48'h3553550ab0ab, 48'hb39b39dc3dc3,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h549549549549, 48'h001001001001, 48'hbecbecbecbec, 48'h1bf1bf1bf1bf,
    48'h20a20a20a20a, 48'h03b03b03b03b, 48'h5fe5fe5fe5fe, 48'h37e37e37e37e,
    48'h076076076076, 48'h2ff2ff2ff2ff, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'h000000000000, 48'h000000000000, 48'h000000000000, 48'h000000000000,
    48'hc4bc4b200200, 48'h56356308c08c, 48'h08f08fc7ec7e, 48'hed5ed5627627,
    48'hc88c8860d60d, 48'hc9dc9da71a71, 48'hffdffdfcdfcd, 48'hda9da9f3cf3c,
    48'hc9ec9ea82a82, 48'hc6fc6f464464, 48'ha74a74cbbcbb, 48'h224224d61d61,
    48'h29e29e57b57b, 48'he13e13646646, 48'hcefceffe3fe3, 48'ha97a97f0ef0e,
    48'hac3ac31fa1fa, 48'ha67a67bdebde, 48'hc56c562bb2bb, 48'h54c54cf05f05,
    48'h44b44baf5af5, 48'ha92a92eb9eb9, 48'hf88f88509509, 48'hd6fd6fb62b62,
    48'habaaba161161, 48'h063063992992, 48'hf31f31f42f42, 48'ha99a99f30f30,
    48'h0a80a8e27e27, 48'h0fe0fe3dd3dd, 48'ha61a61b78b78, 48'h4a94a9133133,
    48'he88e8810a10a, 48'hd29d293bd3bd, 48'hc7bc7b530530, 48'h3d03d0fcbfcb,
    48'h2ab2ab658658, 48'h3e13e10ec0ec, 48'ha41a41659659, 48'h160160d5ed5e,
    48'hd20d20324324, 48'h2772772e42e4, 48'h9aa9aac52c52, 48'h4f94f9982982,
    48'h03e03e41e41e, 48'h0ad0ade7ce7c, 48'hc39c390ce0ce, 48'h45a45abf4bf4,
    48'h64564528d28d, 48'h37137167d67d, 48'h243243f70f70, 48'hc74c744b94b9,
    48'h2b02b09ac9ac, 48'hf1cf1cdddddd, 48'h43a43a9d49d4, 48'h2fc2fceb8eb8,
    48'h209209b96b96, 48'ha90a90e97e97, 48'h9a39a3bdbbdb, 48'h3d93d9064064,
    48'hcafcafba3ba3, 48'h106106465465, 48'h4f44f462e62e, 48'h503503a2ca2c,
    48'hbec44fbecbb1, 48'hbece52bec1ae, 48'hbecdd5bec22b, 48'hbeccb5bec34b,
    48'hbec4e3becb1d, 48'hbecc99bec367, 48'hbec9f2bec60e, 48'hbecf97bec069,
    48'hbece5abec1a6, 48'hbecdb5bec24b, 48'hbecf4fbec0b1, 48'hbec0ebbecf15,
    48'hbec123becedd, 48'hbec1ccbece34, 48'hbec9dabec626, 48'hbec98bbec675,
    48'hbec0f6becf0a, 48'hbeccf6bec30a, 48'hbecb79bec487, 48'hbec093becf6d,
    48'hbec309beccf7, 48'hbeca35bec5cb, 48'hbec25abecda6, 48'hbecba1bec45f,
    48'hbec636bec9ca, 48'hbecd7cbec284, 48'hbec368becc98, 48'hbecea3bec15d,
    48'hbece5ebec1a2, 48'hbeceb7bec149, 48'hbec09cbecf64, 48'hbec04bbecfb5,
    48'hbecccfbec331, 48'hbecbb7bec449, 48'hbecda5bec25b, 48'hbecd9ebec262,
    48'hbecad6bec52a, 48'hbec505becafb, 48'hbec5b9beca47, 48'hbece80bec180,
    48'hbec4bfbecb41, 48'hbec088becf78, 48'hbecb3ebec4c2, 48'hbec537becac9,
    48'hbec36abecc96, 48'hbecf24bec0dc, 48'hbec4a3becb5d, 48'hbec67bbec985,
    48'hbec4a1becb5f, 48'hbec5fabeca06, 48'hbec4febecb02, 48'hbecce6bec31a,
    48'hbec5e6beca1a, 48'hbec356beccaa, 48'hbec366becc9a, 48'hbece22bec1de,
    48'hbec06cbecf94, 48'hbec134bececc, 48'hbecc1cbec3e4, 48'hbecc21bec3df,
    48'hbecc42bec3be, 48'hbec5b4beca4c, 48'hbeca0ebec5f2, 48'hbec9a4bec65c
  };

  localparam logic [1024*36-1:0] FRONT_7681 = {
    // Aigis-enc-1-SHAKE keygen
    36'h062008000,  // RECEIVE d
    36'h0b0008001,  // RECEIVE z
    36'h362008800,  // HASH d
    36'h4ae008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h76300940d,  // NOISE sigma 0
    36'h76300944d,  // NOISE sigma 1
    36'h8ae009c00,  // ENTRY rho 0 0
    36'h8ae009c10,  // ENTRY rho 0 1
    36'h76300948e,  // NOISE sigma 2
    36'h8ae009c40,  // ENTRY rho 1 0
    36'h8ae009c50,  // ENTRY rho 1 1
    36'h7630094ce,  // NOISE sigma 3
    36'ha00000003,  // SYNC 3
    36'h29a050000,  // ABSORB pk
    36'ha00000004,  // SYNC 4
    36'h3a4058000,  // HASH rest of pk
    36'h4af008001,  // SQUEEZE h
    36'h180188002,  // SEND sk
    36'h19a0a8001,  // SEND pk
    // Aigis-enc-1-SHAKE encaps
    36'h0000a8000,  // RECEIVE pk
    36'h064008001,  // RECEIVE x
    36'h364008000,  // HASH x
    36'h465008001,  // SQUEEZE m
    36'h3000a8000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008000,  // ABSORB m
    36'h368008000,  // HASH H(pk)
    36'h467008001,  // SQUEEZE coins
    36'h76700940d,  // NOISE coins 0
    36'h76700944d,  // NOISE coins 1
    36'h814009c00,  // ENTRY rho 0 0
    36'h814009c40,  // ENTRY rho 1 0
    36'h76700948e,  // NOISE coins 2
    36'h814009c10,  // ENTRY rho 0 1
    36'h814009c50,  // ENTRY rho 1 1
    36'h7670094ce,  // NOISE coins 3
    36'h900050007,  // DECODE t[0]
    36'h90a050007,  // DECODE t[1]
    36'h76700950e,  // NOISE coins 4
    36'h965008002,  // DECODE m
    36'ha00000002,  // SYNC 2
    36'h2310a0000,  // ABSORB ct
    36'ha00000003,  // SYNC 3
    36'h345018000,  // HASH rest of ct
    36'h469008001,  // SQUEEZE H(ct)
    36'h265008000,  // ABSORB m
    36'h268008000,  // ABSORB H(pk)
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h1310b8000,  // SEND ct
    36'h16b008001,  // SEND secret
    // Aigis-enc-1-SHAKE decaps
    36'h080188002,  // RECEIVE sk
    36'h0310b8001,  // RECEIVE ct
    36'h931050007,  // DECODE u[0]
    36'h93b050007,  // DECODE u[1]
    36'h980068000,  // DECODE s[0]
    36'h98d068000,  // DECODE s[1]
    36'h945018003,  // DECODE v
    36'h39a0a8000,  // HASH pk
    36'h5af008000,  // EQUAL h
    36'h3310b8000,  // HASH ct
    36'h469008001,  // SQUEEZE H(ct)
    36'ha00000001,  // SYNC 1
    36'h265008000,  // ABSORB m
    36'h3af008000,  // HASH h
    36'h467008001,  // SQUEEZE coins
    36'h76700940d,  // NOISE coins 0
    36'h76700944d,  // NOISE coins 1
    36'h8ae009c00,  // ENTRY rho 0 0
    36'h8ae009c40,  // ENTRY rho 1 0
    36'h76700948e,  // NOISE coins 2
    36'h8ae009c10,  // ENTRY rho 0 1
    36'h8ae009c50,  // ENTRY rho 1 1
    36'h7670094ce,  // NOISE coins 3
    36'h99a050007,  // DECODE t[0]
    36'h9a4050007,  // DECODE t[1]
    36'h76700950e,  // NOISE coins 4
    36'h965008002,  // DECODE m
    36'ha00000004,  // SYNC 4
    36'h665009800,  // SELECT m
    36'h6b0009801,  // SELECT z
    36'h465009801,  // SQUEEZE m
    36'h265008000,  // ABSORB m
    36'h2af008000,  // ABSORB h
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // Aigis-enc-2-SHAKE keygen
    36'h062008000,  // RECEIVE d
    36'h0c4008001,  // RECEIVE z
    36'h362008800,  // HASH d
    36'h4c2008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h76300940a,  // NOISE sigma 0
    36'h76300944a,  // NOISE sigma 1
    36'h76300948a,  // NOISE sigma 2
    36'h8c2009c00,  // ENTRY rho 0 0
    36'h8c2009c10,  // ENTRY rho 0 1
    36'h8c2009c20,  // ENTRY rho 0 2
    36'h7630094cd,  // NOISE sigma 3
    36'h8c2009c40,  // ENTRY rho 1 0
    36'h8c2009c50,  // ENTRY rho 1 1
    36'h8c2009c60,  // ENTRY rho 1 2
    36'h76300950d,  // NOISE sigma 4
    36'h8c2009c80,  // ENTRY rho 2 0
    36'h8c2009c90,  // ENTRY rho 2 1
    36'h8c2009ca0,  // ENTRY rho 2 2
    36'h76300954d,  // NOISE sigma 5
    36'ha00000005,  // SYNC 5
    36'h2a7090000,  // ABSORB pk
    36'ha00000006,  // SYNC 6
    36'h3b9050000,  // HASH rest of pk
    36'h4c3008001,  // SQUEEZE h
    36'h180228002,  // SEND sk
    36'h1a70e0001,  // SEND pk
    // Aigis-enc-2-SHAKE encaps
    36'h0000e0000,  // RECEIVE pk
    36'h064008001,  // RECEIVE x
    36'h364008000,  // HASH x
    36'h465008001,  // SQUEEZE m
    36'h3000e0000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008000,  // ABSORB m
    36'h368008000,  // HASH H(pk)
    36'h467008001,  // SQUEEZE coins
    36'h76700940a,  // NOISE coins 0
    36'h76700944a,  // NOISE coins 1
    36'h76700948a,  // NOISE coins 2
    36'h81b009c00,  // ENTRY rho 0 0
    36'h81b009c40,  // ENTRY rho 1 0
    36'h81b009c80,  // ENTRY rho 2 0
    36'h7670094cd,  // NOISE coins 3
    36'h81b009c10,  // ENTRY rho 0 1
    36'h81b009c50,  // ENTRY rho 1 1
    36'h81b009c90,  // ENTRY rho 2 1
    36'h76700950d,  // NOISE coins 4
    36'h81b009c20,  // ENTRY rho 0 2
    36'h81b009c60,  // ENTRY rho 1 2
    36'h81b009ca0,  // ENTRY rho 2 2
    36'h76700954d,  // NOISE coins 5
    36'h900048006,  // DECODE t[0]
    36'h909048006,  // DECODE t[1]
    36'h912048006,  // DECODE t[2]
    36'h76700958d,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000003,  // SYNC 3
    36'h2310d8000,  // ABSORB ct
    36'ha00000004,  // SYNC 4
    36'h34c020000,  // HASH rest of ct
    36'h469008001,  // SQUEEZE H(ct)
    36'h265008000,  // ABSORB m
    36'h268008000,  // ABSORB H(pk)
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h1310f8000,  // SEND ct
    36'h16b008001,  // SEND secret
    // Aigis-enc-2-SHAKE decaps
    36'h080228002,  // RECEIVE sk
    36'h0310f8001,  // RECEIVE ct
    36'h931048006,  // DECODE u[0]
    36'h93a048006,  // DECODE u[1]
    36'h943048006,  // DECODE u[2]
    36'h980068000,  // DECODE s[0]
    36'h98d068000,  // DECODE s[1]
    36'h99a068000,  // DECODE s[2]
    36'h94c020004,  // DECODE v
    36'h3a70e0000,  // HASH pk
    36'h5c3008000,  // EQUAL h
    36'h3310f8000,  // HASH ct
    36'h469008001,  // SQUEEZE H(ct)
    36'ha00000001,  // SYNC 1
    36'h265008000,  // ABSORB m
    36'h3c3008000,  // HASH h
    36'h467008001,  // SQUEEZE coins
    36'h76700940a,  // NOISE coins 0
    36'h76700944a,  // NOISE coins 1
    36'h76700948a,  // NOISE coins 2
    36'h8c2009c00,  // ENTRY rho 0 0
    36'h8c2009c40,  // ENTRY rho 1 0
    36'h8c2009c80,  // ENTRY rho 2 0
    36'h7670094cd,  // NOISE coins 3
    36'h8c2009c10,  // ENTRY rho 0 1
    36'h8c2009c50,  // ENTRY rho 1 1
    36'h8c2009c90,  // ENTRY rho 2 1
    36'h76700950d,  // NOISE coins 4
    36'h8c2009c20,  // ENTRY rho 0 2
    36'h8c2009c60,  // ENTRY rho 1 2
    36'h8c2009ca0,  // ENTRY rho 2 2
    36'h76700954d,  // NOISE coins 5
    36'h9a7048006,  // DECODE t[0]
    36'h9b0048006,  // DECODE t[1]
    36'h9b9048006,  // DECODE t[2]
    36'h76700958d,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000005,  // SYNC 5
    36'h665009800,  // SELECT m
    36'h6c4009801,  // SELECT z
    36'h465009801,  // SQUEEZE m
    36'h265008000,  // ABSORB m
    36'h2c3008000,  // ABSORB h
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // Aigis-enc-3-SHAKE keygen
    36'h062008000,  // RECEIVE d
    36'h0c7008001,  // RECEIVE z
    36'h362008800,  // HASH d
    36'h4c5008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h76300940b,  // NOISE sigma 0
    36'h76300944b,  // NOISE sigma 1
    36'h76300948b,  // NOISE sigma 2
    36'h8c5009c00,  // ENTRY rho 0 0
    36'h8c5009c10,  // ENTRY rho 0 1
    36'h8c5009c20,  // ENTRY rho 0 2
    36'h7630094cd,  // NOISE sigma 3
    36'h8c5009c40,  // ENTRY rho 1 0
    36'h8c5009c50,  // ENTRY rho 1 1
    36'h8c5009c60,  // ENTRY rho 1 2
    36'h76300950d,  // NOISE sigma 4
    36'h8c5009c80,  // ENTRY rho 2 0
    36'h8c5009c90,  // ENTRY rho 2 1
    36'h8c5009ca0,  // ENTRY rho 2 2
    36'h76300954d,  // NOISE sigma 5
    36'ha00000005,  // SYNC 5
    36'h2a70a0000,  // ABSORB pk
    36'ha00000006,  // SYNC 6
    36'h3bb058000,  // HASH rest of pk
    36'h4c6008001,  // SQUEEZE h
    36'h180240002,  // SEND sk
    36'h1a70f8001,  // SEND pk
    // Aigis-enc-3-SHAKE encaps
    36'h0000f8000,  // RECEIVE pk
    36'h064008001,  // RECEIVE x
    36'h364008000,  // HASH x
    36'h465008001,  // SQUEEZE m
    36'h3000f8000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008000,  // ABSORB m
    36'h368008000,  // HASH H(pk)
    36'h467008001,  // SQUEEZE coins
    36'h76700940b,  // NOISE coins 0
    36'h76700944b,  // NOISE coins 1
    36'h76700948b,  // NOISE coins 2
    36'h81e009c00,  // ENTRY rho 0 0
    36'h81e009c40,  // ENTRY rho 1 0
    36'h81e009c80,  // ENTRY rho 2 0
    36'h7670094cd,  // NOISE coins 3
    36'h81e009c10,  // ENTRY rho 0 1
    36'h81e009c50,  // ENTRY rho 1 1
    36'h81e009c90,  // ENTRY rho 2 1
    36'h76700950d,  // NOISE coins 4
    36'h81e009c20,  // ENTRY rho 0 2
    36'h81e009c60,  // ENTRY rho 1 2
    36'h81e009ca0,  // ENTRY rho 2 2
    36'h76700954d,  // NOISE coins 5
    36'h900050007,  // DECODE t[0]
    36'h90a050007,  // DECODE t[1]
    36'h914050007,  // DECODE t[2]
    36'h76700958d,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000003,  // SYNC 3
    36'h2310f0000,  // ABSORB ct
    36'ha00000004,  // SYNC 4
    36'h34f018000,  // HASH rest of ct
    36'h469008001,  // SQUEEZE H(ct)
    36'h265008000,  // ABSORB m
    36'h268008000,  // ABSORB H(pk)
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h131108000,  // SEND ct
    36'h16b008001,  // SEND secret
    // Aigis-enc-3-SHAKE decaps
    36'h080240002,  // RECEIVE sk
    36'h031108001,  // RECEIVE ct
    36'h931050007,  // DECODE u[0]
    36'h93b050007,  // DECODE u[1]
    36'h945050007,  // DECODE u[2]
    36'h980068000,  // DECODE s[0]
    36'h98d068000,  // DECODE s[1]
    36'h99a068000,  // DECODE s[2]
    36'h94f018003,  // DECODE v
    36'h3a70f8000,  // HASH pk
    36'h5c6008000,  // EQUAL h
    36'h331108000,  // HASH ct
    36'h469008001,  // SQUEEZE H(ct)
    36'ha00000001,  // SYNC 1
    36'h265008000,  // ABSORB m
    36'h3c6008000,  // HASH h
    36'h467008001,  // SQUEEZE coins
    36'h76700940b,  // NOISE coins 0
    36'h76700944b,  // NOISE coins 1
    36'h76700948b,  // NOISE coins 2
    36'h8c5009c00,  // ENTRY rho 0 0
    36'h8c5009c40,  // ENTRY rho 1 0
    36'h8c5009c80,  // ENTRY rho 2 0
    36'h7670094cd,  // NOISE coins 3
    36'h8c5009c10,  // ENTRY rho 0 1
    36'h8c5009c50,  // ENTRY rho 1 1
    36'h8c5009c90,  // ENTRY rho 2 1
    36'h76700950d,  // NOISE coins 4
    36'h8c5009c20,  // ENTRY rho 0 2
    36'h8c5009c60,  // ENTRY rho 1 2
    36'h8c5009ca0,  // ENTRY rho 2 2
    36'h76700954d,  // NOISE coins 5
    36'h9a7050007,  // DECODE t[0]
    36'h9b1050007,  // DECODE t[1]
    36'h9bb050007,  // DECODE t[2]
    36'h76700958d,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000005,  // SYNC 5
    36'h665009800,  // SELECT m
    36'h6c7009801,  // SELECT z
    36'h465009801,  // SQUEEZE m
    36'h265008000,  // ABSORB m
    36'h2c6008000,  // ABSORB h
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // Aigis-enc-4-SHAKE keygen
    36'h062008000,  // RECEIVE d
    36'h0e2008001,  // RECEIVE z
    36'h362008800,  // HASH d
    36'h4e0008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h76300940c,  // NOISE sigma 0
    36'h76300944c,  // NOISE sigma 1
    36'h76300948c,  // NOISE sigma 2
    36'h7630094cc,  // NOISE sigma 3
    36'h8e0009c00,  // ENTRY rho 0 0
    36'h8e0009c10,  // ENTRY rho 0 1
    36'h8e0009c20,  // ENTRY rho 0 2
    36'h8e0009c30,  // ENTRY rho 0 3
    36'h76300950e,  // NOISE sigma 4
    36'h8e0009c40,  // ENTRY rho 1 0
    36'h8e0009c50,  // ENTRY rho 1 1
    36'h8e0009c60,  // ENTRY rho 1 2
    36'h8e0009c70,  // ENTRY rho 1 3
    36'h76300954e,  // NOISE sigma 5
    36'h8e0009c80,  // ENTRY rho 2 0
    36'h8e0009c90,  // ENTRY rho 2 1
    36'h8e0009ca0,  // ENTRY rho 2 2
    36'h8e0009cb0,  // ENTRY rho 2 3
    36'h76300958e,  // NOISE sigma 6
    36'h8e0009cc0,  // ENTRY rho 3 0
    36'h8e0009cd0,  // ENTRY rho 3 1
    36'h8e0009ce0,  // ENTRY rho 3 2
    36'h8e0009cf0,  // ENTRY rho 3 3
    36'h7630095ce,  // NOISE sigma 7
    36'ha00000007,  // SYNC 7
    36'h2b4108000,  // ABSORB pk
    36'ha00000008,  // SYNC 8
    36'h3d5060000,  // HASH rest of pk
    36'h4e1008001,  // SQUEEZE h
    36'h180318002,  // SEND sk
    36'h1b4168001,  // SEND pk
    // Aigis-enc-4-SHAKE encaps
    36'h000168000,  // RECEIVE pk
    36'h064008001,  // RECEIVE x
    36'h364008000,  // HASH x
    36'h465008001,  // SQUEEZE m
    36'h300168000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008000,  // ABSORB m
    36'h368008000,  // HASH H(pk)
    36'h467008001,  // SQUEEZE coins
    36'h76700940c,  // NOISE coins 0
    36'h76700944c,  // NOISE coins 1
    36'h76700948c,  // NOISE coins 2
    36'h7670094cc,  // NOISE coins 3
    36'h82c009c00,  // ENTRY rho 0 0
    36'h82c009c40,  // ENTRY rho 1 0
    36'h82c009c80,  // ENTRY rho 2 0
    36'h82c009cc0,  // ENTRY rho 3 0
    36'h76700950e,  // NOISE coins 4
    36'h82c009c10,  // ENTRY rho 0 1
    36'h82c009c50,  // ENTRY rho 1 1
    36'h82c009c90,  // ENTRY rho 2 1
    36'h82c009cd0,  // ENTRY rho 3 1
    36'h76700954e,  // NOISE coins 5
    36'h82c009c20,  // ENTRY rho 0 2
    36'h82c009c60,  // ENTRY rho 1 2
    36'h82c009ca0,  // ENTRY rho 2 2
    36'h82c009ce0,  // ENTRY rho 3 2
    36'h76700958e,  // NOISE coins 6
    36'h82c009c30,  // ENTRY rho 0 3
    36'h82c009c70,  // ENTRY rho 1 3
    36'h82c009cb0,  // ENTRY rho 2 3
    36'h82c009cf0,  // ENTRY rho 3 3
    36'h7670095ce,  // NOISE coins 7
    36'h900058008,  // DECODE t[0]
    36'h90b058008,  // DECODE t[1]
    36'h916058008,  // DECODE t[2]
    36'h921058008,  // DECODE t[3]
    36'h76700960e,  // NOISE coins 8
    36'h965008002,  // DECODE m
    36'ha00000004,  // SYNC 4
    36'h231160000,  // ABSORB ct
    36'ha00000005,  // SYNC 5
    36'h35d028000,  // HASH rest of ct
    36'h469008001,  // SQUEEZE H(ct)
    36'h265008000,  // ABSORB m
    36'h268008000,  // ABSORB H(pk)
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h131188000,  // SEND ct
    36'h16b008001,  // SEND secret
    // Aigis-enc-4-SHAKE decaps
    36'h080318002,  // RECEIVE sk
    36'h031188001,  // RECEIVE ct
    36'h931058008,  // DECODE u[0]
    36'h93c058008,  // DECODE u[1]
    36'h947058008,  // DECODE u[2]
    36'h952058008,  // DECODE u[3]
    36'h980068000,  // DECODE s[0]
    36'h98d068000,  // DECODE s[1]
    36'h99a068000,  // DECODE s[2]
    36'h9a7068000,  // DECODE s[3]
    36'h95d028005,  // DECODE v
    36'h3b4168000,  // HASH pk
    36'h5e1008000,  // EQUAL h
    36'h331188000,  // HASH ct
    36'h469008001,  // SQUEEZE H(ct)
    36'ha00000001,  // SYNC 1
    36'h265008000,  // ABSORB m
    36'h3e1008000,  // HASH h
    36'h467008001,  // SQUEEZE coins
    36'h76700940c,  // NOISE coins 0
    36'h76700944c,  // NOISE coins 1
    36'h76700948c,  // NOISE coins 2
    36'h7670094cc,  // NOISE coins 3
    36'h8e0009c00,  // ENTRY rho 0 0
    36'h8e0009c40,  // ENTRY rho 1 0
    36'h8e0009c80,  // ENTRY rho 2 0
    36'h8e0009cc0,  // ENTRY rho 3 0
    36'h76700950e,  // NOISE coins 4
    36'h8e0009c10,  // ENTRY rho 0 1
    36'h8e0009c50,  // ENTRY rho 1 1
    36'h8e0009c90,  // ENTRY rho 2 1
    36'h8e0009cd0,  // ENTRY rho 3 1
    36'h76700954e,  // NOISE coins 5
    36'h8e0009c20,  // ENTRY rho 0 2
    36'h8e0009c60,  // ENTRY rho 1 2
    36'h8e0009ca0,  // ENTRY rho 2 2
    36'h8e0009ce0,  // ENTRY rho 3 2
    36'h76700958e,  // NOISE coins 6
    36'h8e0009c30,  // ENTRY rho 0 3
    36'h8e0009c70,  // ENTRY rho 1 3
    36'h8e0009cb0,  // ENTRY rho 2 3
    36'h8e0009cf0,  // ENTRY rho 3 3
    36'h7670095ce,  // NOISE coins 7
    36'h9b4058008,  // DECODE t[0]
    36'h9bf058008,  // DECODE t[1]
    36'h9ca058008,  // DECODE t[2]
    36'h9d5058008,  // DECODE t[3]
    36'h76700960e,  // NOISE coins 8
    36'h965008002,  // DECODE m
    36'ha00000006,  // SYNC 6
    36'h665009800,  // SELECT m
    36'h6e2009801,  // SELECT z
    36'h465009801,  // SQUEEZE m
    36'h265008000,  // ABSORB m
    36'h2e1008000,  // ABSORB h
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // AKCN-MLWE-768-1 keygen
    36'h062008000,  // RECEIVE d
    36'h0c7008001,  // RECEIVE z
    36'h362008800,  // HASH d
    36'h4c5008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h76300940b,  // NOISE sigma 0
    36'h76300944b,  // NOISE sigma 1
    36'h76300948b,  // NOISE sigma 2
    36'h8c5009c01,  // ENTRY rho 0 0
    36'h8c5009c41,  // ENTRY rho 1 0
    36'h8c5009c81,  // ENTRY rho 2 0
    36'h7630094cb,  // NOISE sigma 3
    36'h8c5009c11,  // ENTRY rho 0 1
    36'h8c5009c51,  // ENTRY rho 1 1
    36'h8c5009c91,  // ENTRY rho 2 1
    36'h76300950b,  // NOISE sigma 4
    36'h8c5009c21,  // ENTRY rho 0 2
    36'h8c5009c61,  // ENTRY rho 1 2
    36'h8c5009ca1,  // ENTRY rho 2 2
    36'h76300954b,  // NOISE sigma 5
    36'ha00000005,  // SYNC 5
    36'h2a70a0000,  // ABSORB pk
    36'ha00000006,  // SYNC 6
    36'h3bb058000,  // HASH rest of pk
    36'h4c6008001,  // SQUEEZE h
    36'h180240002,  // SEND sk
    36'h1a70f8001,  // SEND pk
    // AKCN-MLWE-768-1 encaps
    36'h0000f8000,  // RECEIVE pk
    36'h064008001,  // RECEIVE x
    36'h364008000,  // HASH x
    36'h465008001,  // SQUEEZE m
    36'h3000f8000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008800,  // ABSORB m
    36'h368008800,  // HASH H(pk)
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h76700940b,  // NOISE coins 0
    36'h76700944b,  // NOISE coins 1
    36'h76700948b,  // NOISE coins 2
    36'h81e009c01,  // ENTRY rho 0 0
    36'h81e009c11,  // ENTRY rho 0 1
    36'h81e009c21,  // ENTRY rho 0 2
    36'h7670094cb,  // NOISE coins 3
    36'h81e009c41,  // ENTRY rho 1 0
    36'h81e009c51,  // ENTRY rho 1 1
    36'h81e009c61,  // ENTRY rho 1 2
    36'h76700950b,  // NOISE coins 4
    36'h81e009c81,  // ENTRY rho 2 0
    36'h81e009c91,  // ENTRY rho 2 1
    36'h81e009ca1,  // ENTRY rho 2 2
    36'h76700954b,  // NOISE coins 5
    36'h900050009,  // DECODE t[0]
    36'h90a050009,  // DECODE t[1]
    36'h914050009,  // DECODE t[2]
    36'h76700958b,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000003,  // SYNC 3
    36'h2310f0000,  // ABSORB ct
    36'ha00000004,  // SYNC 4
    36'h34f018000,  // HASH rest of ct
    36'h469008001,  // SQUEEZE H(ct)
    36'h266008000,  // ABSORB K
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h131108000,  // SEND ct
    36'h16b008001,  // SEND secret
    // AKCN-MLWE-768-1 decaps
    36'h080240002,  // RECEIVE sk
    36'h031108001,  // RECEIVE ct
    36'h931050009,  // DECODE u[0]
    36'h93b050009,  // DECODE u[1]
    36'h945050009,  // DECODE u[2]
    36'h980068000,  // DECODE s[0]
    36'h98d068000,  // DECODE s[1]
    36'h99a068000,  // DECODE s[2]
    36'h94f018003,  // DECODE v
    36'h3a70f8000,  // HASH pk
    36'h5c6008000,  // EQUAL h
    36'h331108000,  // HASH ct
    36'h469008001,  // SQUEEZE H(ct)
    36'ha00000001,  // SYNC 1
    36'h265008800,  // ABSORB m
    36'h3c6008800,  // HASH h
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h76700940b,  // NOISE coins 0
    36'h76700944b,  // NOISE coins 1
    36'h76700948b,  // NOISE coins 2
    36'h8c5009c01,  // ENTRY rho 0 0
    36'h8c5009c11,  // ENTRY rho 0 1
    36'h8c5009c21,  // ENTRY rho 0 2
    36'h7670094cb,  // NOISE coins 3
    36'h8c5009c41,  // ENTRY rho 1 0
    36'h8c5009c51,  // ENTRY rho 1 1
    36'h8c5009c61,  // ENTRY rho 1 2
    36'h76700950b,  // NOISE coins 4
    36'h8c5009c81,  // ENTRY rho 2 0
    36'h8c5009c91,  // ENTRY rho 2 1
    36'h8c5009ca1,  // ENTRY rho 2 2
    36'h76700954b,  // NOISE coins 5
    36'h9a7050009,  // DECODE t[0]
    36'h9b1050009,  // DECODE t[1]
    36'h9bb050009,  // DECODE t[2]
    36'h76700958b,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000005,  // SYNC 5
    36'h666009800,  // SELECT K
    36'h6c7009801,  // SELECT z
    36'h466009801,  // SQUEEZE K
    36'h266008000,  // ABSORB K
    36'h369008000,  // HASH H(ct)
    36'h46b008001,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    // AKCN-MLWE-768-2 keygen
    36'h062008000,  // RECEIVE d
    36'h0d0008001,  // RECEIVE z
    36'h362008cc0,  // HASH d 3
    36'h4ce008800,  // SQUEEZE rho
    36'h463008801,  // SQUEEZE sigma
    36'h76300940b,  // NOISE sigma 0
    36'h76300944b,  // NOISE sigma 1
    36'h76300948b,  // NOISE sigma 2
    36'h8ce009c01,  // ENTRY rho 0 0
    36'h8ce009c41,  // ENTRY rho 1 0
    36'h8ce009c81,  // ENTRY rho 2 0
    36'h7630094cb,  // NOISE sigma 3
    36'h8ce009c11,  // ENTRY rho 0 1
    36'h8ce009c51,  // ENTRY rho 1 1
    36'h8ce009c91,  // ENTRY rho 2 1
    36'h76300950b,  // NOISE sigma 4
    36'h8ce009c21,  // ENTRY rho 0 2
    36'h8ce009c61,  // ENTRY rho 1 2
    36'h8ce009ca1,  // ENTRY rho 2 2
    36'h76300954b,  // NOISE sigma 5
    36'ha00000005,  // SYNC 5
    36'h2a70d0000,  // ABSORB pk
    36'ha00000006,  // SYNC 6
    36'h3c1070000,  // HASH rest of pk
    36'h4cf008001,  // SQUEEZE h
    36'h180288002,  // SEND sk
    36'h1a7140001,  // SEND pk
    // AKCN-MLWE-768-2 encaps
    36'h000140000,  // RECEIVE pk
    36'h065008001,  // RECEIVE m
    36'h300140000,  // HASH pk
    36'h468008001,  // SQUEEZE H(pk)
    36'h265008800,  // ABSORB m
    36'h368008800,  // HASH H(pk)
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h76700940b,  // NOISE coins 0
    36'h76700944b,  // NOISE coins 1
    36'h76700948b,  // NOISE coins 2
    36'h827009c01,  // ENTRY rho 0 0
    36'h827009c11,  // ENTRY rho 0 1
    36'h827009c21,  // ENTRY rho 0 2
    36'h7670094cb,  // NOISE coins 3
    36'h827009c41,  // ENTRY rho 1 0
    36'h827009c51,  // ENTRY rho 1 1
    36'h827009c61,  // ENTRY rho 1 2
    36'h76700950b,  // NOISE coins 4
    36'h827009c81,  // ENTRY rho 2 0
    36'h827009c91,  // ENTRY rho 2 1
    36'h827009ca1,  // ENTRY rho 2 2
    36'h76700954b,  // NOISE coins 5
    36'h900068000,  // DECODE t[0]
    36'h90d068000,  // DECODE t[1]
    36'h91a068000,  // DECODE t[2]
    36'h76700958b,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000004,  // SYNC 4
    36'h1310f8000,  // SEND ct
    36'h166008001,  // SEND K
    // AKCN-MLWE-768-2 decaps
    36'h080288002,  // RECEIVE sk
    36'h0310f8001,  // RECEIVE ct
    36'h931048006,  // DECODE u[0]
    36'h93a048006,  // DECODE u[1]
    36'h943048006,  // DECODE u[2]
    36'h980068000,  // DECODE s[0]
    36'h98d068000,  // DECODE s[1]
    36'h99a068000,  // DECODE s[2]
    36'h94c020004,  // DECODE v
    36'h3a7140000,  // HASH pk
    36'h5cf008000,  // EQUAL h
    36'h2d0009000,  // ABSORB z
    36'h3310f9000,  // HASH ct
    36'h46a009001,  // SQUEEZE rejection
    36'ha00000001,  // SYNC 1
    36'h265008800,  // ABSORB m
    36'h3cf008800,  // HASH h
    36'h466008800,  // SQUEEZE K
    36'h467008801,  // SQUEEZE coins
    36'h76700940b,  // NOISE coins 0
    36'h76700944b,  // NOISE coins 1
    36'h76700948b,  // NOISE coins 2
    36'h8ce009c01,  // ENTRY rho 0 0
    36'h8ce009c11,  // ENTRY rho 0 1
    36'h8ce009c21,  // ENTRY rho 0 2
    36'h7670094cb,  // NOISE coins 3
    36'h8ce009c41,  // ENTRY rho 1 0
    36'h8ce009c51,  // ENTRY rho 1 1
    36'h8ce009c61,  // ENTRY rho 1 2
    36'h76700950b,  // NOISE coins 4
    36'h8ce009c81,  // ENTRY rho 2 0
    36'h8ce009c91,  // ENTRY rho 2 1
    36'h8ce009ca1,  // ENTRY rho 2 2
    36'h76700954b,  // NOISE coins 5
    36'h9a7068000,  // DECODE t[0]
    36'h9b4068000,  // DECODE t[1]
    36'h9c1068000,  // DECODE t[2]
    36'h76700958b,  // NOISE coins 6
    36'h965008002,  // DECODE m
    36'ha00000005,  // SYNC 5
    36'h666009800,  // SELECT K
    36'h66a009801,  // SELECT rejection
    36'h46b009801,  // SQUEEZE secret
    36'h16b008001,  // SEND secret
    12636'd0
  };

  localparam logic [1024*36-1:0] BACK_7681 = {
    // Aigis-enc-1-SHAKE keygen
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0c060c680,  // STORE s[1] = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0014d0e,  // STORE t[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001520e,  // STORE t[1] = 0
    36'h000000000,  // HALT
    // Aigis-enc-1-SHAKE encaps
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001188e,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0011d8e,  // STORE u[1] = 0
    36'h020218000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c0032286,  // STORE v = 0
    36'h000000000,  // HALT
    // Aigis-enc-1-SHAKE decaps
    36'h022038000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026438000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0043284,  // STORE m = 0
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001188f,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0011d8f,  // STORE u[1] == 0
    36'h020218000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c0032287,  // STORE v == 0
    36'h000000000,  // HALT
    // Aigis-enc-2-SHAKE keygen
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0c060c680,  // STORE s[1] = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0c0a0cd00,  // STORE s[2] = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004d38c,  // STORE t[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004d80c,  // STORE t[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004dc8c,  // STORE t[2] = 0
    36'h000000000,  // HALT
    // Aigis-enc-2-SHAKE encaps
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004988c,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0049d0c,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004a18c,  // STORE u[2] = 0
    36'h020250000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a50000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a50000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c005a608,  // STORE v = 0
    36'h000000000,  // HALT
    // Aigis-enc-2-SHAKE decaps
    36'h022060000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026460000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a860000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c006b284,  // STORE m = 0
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004988d,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0049d0d,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004a18d,  // STORE u[2] == 0
    36'h020250000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a50000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a50000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c005a609,  // STORE v == 0
    36'h000000000,  // HALT
    // Aigis-enc-3-SHAKE keygen
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0c060c680,  // STORE s[1] = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0c0a0cd00,  // STORE s[2] = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001538e,  // STORE t[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001588e,  // STORE t[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0015d8e,  // STORE t[2] = 0
    36'h000000000,  // HALT
    // Aigis-enc-3-SHAKE encaps
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001188e,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0011d8e,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001228e,  // STORE u[2] = 0
    36'h020218000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c0032786,  // STORE v = 0
    36'h000000000,  // HALT
    // Aigis-enc-3-SHAKE decaps
    36'h022038000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026438000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a838000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0043284,  // STORE m = 0
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001188f,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0011d8f,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001228f,  // STORE u[2] == 0
    36'h020218000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c0032787,  // STORE v == 0
    36'h000000000,  // HALT
    // Aigis-enc-4-SHAKE keygen
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0c060c680,  // STORE s[1] = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0c0a0cd00,  // STORE s[2] = 5
    36'h02ec00000,  // LOAD 7 = queue
    36'h044e00000,  // NTT 2 = 7
    36'h0c0e0d380,  // STORE s[3] = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003da10,  // STORE t[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003df90,  // STORE t[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003e510,  // STORE t[2] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003ea90,  // STORE t[3] = 0
    36'h000000000,  // HALT
    // Aigis-enc-4-SHAKE encaps
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h02ec00000,  // LOAD 7 = queue
    36'h044e00000,  // NTT 2 = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0039890,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0039e10,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003a390,  // STORE u[2] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003a910,  // STORE u[3] = 0
    36'h020270000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a70000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a70000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h028a70000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10e800000,  // PRODUCT 7 = 4
    36'h120f20000,  // SCALE 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c007ae8a,  // STORE v = 0
    36'h000000000,  // HALT
    // Aigis-enc-4-SHAKE decaps
    36'h022080000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026480000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a880000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h02ec80000,  // LOAD 7 = queue
    36'h044e00000,  // NTT 2 = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c008b284,  // STORE m = 0
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h02ec00000,  // LOAD 7 = queue
    36'h044e00000,  // NTT 2 = 7
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0039891,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0039e11,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003a391,  // STORE u[2] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h0a0f00000,  // MAC 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c003a911,  // STORE u[3] == 0
    36'h020270000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a70000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a70000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h028a70000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10e800000,  // PRODUCT 7 = 4
    36'h120f20000,  // SCALE 0 += 7
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020328000,  // LOAD 0 += queue
    36'h0c007ae8b,  // STORE v == 0
    36'h000000000,  // HALT
    // AKCN-MLWE-768-1 keygen
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0c060c680,  // STORE s[1] = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0c0a0cd00,  // STORE s[2] = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001538e,  // STORE t[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001588e,  // STORE t[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0015d8e,  // STORE t[2] = 0
    36'h000000000,  // HALT
    // AKCN-MLWE-768-1 encaps
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001188e,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0011d8e,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001228e,  // STORE u[2] = 0
    36'h020218000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020390000,  // LOAD 0 += queue
    36'h0c0032786,  // STORE v = 0
    36'h000000000,  // HALT
    // AKCN-MLWE-768-1 decaps
    36'h022038000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026438000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a838000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0043284,  // STORE m = 0
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001188f,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0011d8f,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c001228f,  // STORE u[2] == 0
    36'h020218000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a18000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020390000,  // LOAD 0 += queue
    36'h0c0032787,  // STORE v == 0
    36'h000000000,  // HALT
    // AKCN-MLWE-768-2 keygen
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h0c020c000,  // STORE s[0] = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h0c060c680,  // STORE s[1] = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0c0a0cd00,  // STORE s[2] = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0025380,  // STORE t[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0025a00,  // STORE t[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0026080,  // STORE t[2] = 0
    36'h000000000,  // HALT
    // AKCN-MLWE-768-2 encaps
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004988c,  // STORE u[0] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0049d0c,  // STORE u[1] = 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004a18c,  // STORE u[2] = 0
    36'h020220000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a20000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a20000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020390000,  // LOAD 0 += queue
    36'h0c005a608,  // STORE v = 0
    36'h000000000,  // HALT
    // AKCN-MLWE-768-2 decaps
    36'h022060000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026460000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a860000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c006b284,  // STORE m = 0
    36'h022000000,  // LOAD 1 = queue
    36'h044200000,  // NTT 2 = 1
    36'h026400000,  // LOAD 3 = queue
    36'h044600000,  // NTT 2 = 3
    36'h02a800000,  // LOAD 5 = queue
    36'h044a00000,  // NTT 2 = 5
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004988d,  // STORE u[0] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c0049d0d,  // STORE u[1] == 0
    36'h0a0200000,  // MAC 0 = 1
    36'h0a0700000,  // MAC 0 += 3
    36'h0a0b00000,  // MAC 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h0c004a18d,  // STORE u[2] == 0
    36'h020220000,  // LOAD 0 = queue
    36'h044000000,  // NTT 2 = 0
    36'h100200000,  // PRODUCT 0 = 1
    36'h028a20000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h106800000,  // PRODUCT 3 = 4
    36'h120720000,  // SCALE 0 += 3
    36'h028a20000,  // LOAD 4 = queue
    36'h044800000,  // NTT 2 = 4
    36'h10a800000,  // PRODUCT 5 = 4
    36'h120b20000,  // SCALE 0 += 5
    36'h064000000,  // INVERSE 2 = 0
    36'h080000000,  // UNTWIST 0 = 0
    36'h020390000,  // LOAD 0 += queue
    36'h0c005a609,  // STORE v == 0
    36'h000000000,  // HALT
    10728'd0
  };

  localparam logic [512*52-1:0] CONSTANTS_7681 = {
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02, 52'hf817c0be05f02,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a, 52'he51292b944a4a,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242, 52'h223a17d9a2242,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'hb82b4235b21e4, 52'hc0b8db5ddf9c5, 52'hb82b4235b21e4, 52'hc0b8db5ddf9c5,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h083ec37ac2dff, 52'hf54f798246505, 52'hc95d8fec1a62d, 52'h001a69311d1c9,
    52'h1e15c185b225e, 52'hff25823ef6ca8, 52'h140a676ac9928, 52'h04e91d94d4630,
    52'hb0adf86ccbeee, 52'h30bd50aed99fb, 52'h6e92022d46825, 52'h3d2f855b9fe64,
    52'h1e15c185b225e, 52'hff25823ef6ca8, 52'h140a676ac9928, 52'h04e91d94d4630,
    52'hb0adf86ccbeee, 52'h30bd50aed99fb, 52'h6e92022d46825, 52'h3d2f855b9fe64,
    52'h1e15c185b225e, 52'hff25823ef6ca8, 52'h140a676ac9928, 52'h04e91d94d4630,
    52'hb0adf86ccbeee, 52'h30bd50aed99fb, 52'h6e92022d46825, 52'h3d2f855b9fe64,
    52'h1e15c185b225e, 52'hff25823ef6ca8, 52'h140a676ac9928, 52'h04e91d94d4630,
    52'hb0adf86ccbeee, 52'h30bd50aed99fb, 52'h6e92022d46825, 52'h3d2f855b9fe64,
    52'ha1b980b90ed89, 52'hffc3933fb47e7, 52'h6c9c66b9f069e, 52'h9a8f3f4e87932,
    52'ha4c76b8ba83fb, 52'h52862969f4291, 52'hb8bab7945e69d, 52'h8850ef47e5b41,
    52'h693fa5b5ee849, 52'hfcf6c75a5ee4b, 52'hce1d2931be60d, 52'h992c670ce57a7,
    52'h525ca516c7c41, 52'h32861a3ff79ef, 52'ha2ef86d878d81, 52'h5e0a1286a7a5e,
    52'ha1b980b90ed89, 52'hffc3933fb47e7, 52'h6c9c66b9f069e, 52'h9a8f3f4e87932,
    52'ha4c76b8ba83fb, 52'h52862969f4291, 52'hb8bab7945e69d, 52'h8850ef47e5b41,
    52'h693fa5b5ee849, 52'hfcf6c75a5ee4b, 52'hce1d2931be60d, 52'h992c670ce57a7,
    52'h525ca516c7c41, 52'h32861a3ff79ef, 52'ha2ef86d878d81, 52'h5e0a1286a7a5e,
    52'h0a19f5fcfdfbc, 52'hd94a3c5d095f7, 52'h6a4f755533d34, 52'had1097f7863c3,
    52'h1d864c2707da5, 52'h378d6e14f0b2c, 52'he3c6d59a778d9, 52'h05d76928e74cb,
    52'hc7a361f911cbf, 52'hc9c3017b96496, 52'h29cefc849dbbe, 52'h4029a2e32d993,
    52'h8951a3c9159a6, 52'h9c2e8490752d6, 52'h95fcf7eb1bae5, 52'hcf3046a40b63b,
    52'hab531c3573f12, 52'hf08492ad989e2, 52'h0bf1dab02d636, 52'hcdc6530057e2a,
    52'h67418a42986c2, 52'h4a5e814d46919, 52'h9d236b829b5f8, 52'h145def89285c8,
    52'h2ab895e7b839d, 52'h322f440e8f20c, 52'h1a3c73d023119, 52'h6889f9931f883,
    52'h40a9fd23c47c6, 52'h0a9a503d94def, 52'hf4f0a390dfd22, 52'h4530f6f826ad0,
    52'h1ef0f787bc3de, 52'hffefff7ffbffd, 52'h3f49fa4fd27e9, 52'h0ab855c2ae157,
    52'hddceee7773bb9, 52'h36a9b54daa6d5, 52'h47da3ed1f68fb, 52'hf7cfbe7df3ef9,
    52'h1af0d786bc35e, 52'h3b91dc8ee4772, 52'h888c446223111, 52'hf6efb77dbbedd,
    52'h997ccbe65f32f, 52'h4f9a7cd3e69f3, 52'h293949ca4e527, 52'h14f8a7c53e29f,
    52'h07f03f81fc0fe, 52'hb2e5972cb965c, 52'he49f24f927c93, 52'h10d086843421a,
    52'hbd0de86f437a1, 52'h4e0a7053829c1, 52'h97c4be25f12f8, 52'h27993cc9e64f3,
    52'hadb56dab6d5b6, 52'h71bb8ddc6ee37, 52'h31d98ecc7663b, 52'hd7debef5f7afb,
    52'hedf76fbb7ddbe, 52'hce9e74f3a79d3, 52'hf0e7873c39e1c, 52'h900c806403201,
    52'hc2de16c7bc3de, 52'hfb1fd8fffbffd, 52'hcf4e7a4fd27e9, 52'h00e00702ae157,
    52'h91748bb773bb9, 52'hebff5fcdaa6d5, 52'h4f5a7ad1f68fb, 52'he1f70fbdf3ef9,
    52'h918c8c46bc35e, 52'hacb5658ee4772, 52'h44a2252223111, 52'h0428217dbbedd,
    52'h4aea57665f32f, 52'h54e2a713e69f3, 52'h4cda66ca4e527, 52'he93f49c53e29f,
    52'h0f587ac1fc0fe, 52'hdc56e2acb965c, 52'h55f2afb927c93, 52'h4fc27e043421a,
    52'hbfc5fe2f437a1, 52'hb31d98d3829c1, 52'h40fa07e5f12f8, 52'h47d23e89e64f3,
    52'h0ce0672b6d5b6, 52'hce86741c6ee37, 52'h3029814c7663b, 52'h9ac4d635f7afb,
    52'hbeddf6fb7ddbe, 52'h36c1b633a79d3, 52'h089044bc39e1c, 52'hed1768a403201,
    52'h77b616e87e3de, 52'h657fd8d9b7ffd, 52'had867a73607e9, 52'h00400700c4157,
    52'h474c8b9747bb9, 52'h936f5fcc7a6d5, 52'h5b427aeb6a8fb, 52'h5e4f0fa5b3ef9,
    52'he0748c795a35e, 52'hc5ed65b31c772, 52'h583225000b111, 52'h01302165a3edd,
    52'hae8a57678932f, 52'h1842a70e429f3, 52'hd16266e93a527, 52'h1bcf49ca1229f,
    52'he2187aef6c0fe, 52'h181ee29cc965c, 52'h3adaaf8f31c93, 52'h8da27e09c621a,
    52'ha915fe03cb7a1, 52'h733598d6b89c1, 52'h129207dad92f8, 52'hcff23e82d44f3,
    52'h25f8670b455b6, 52'h36767410b2e37, 52'heb79814c2263b, 52'hc0ccd6236bafb,
    52'hcb1df6e4ffdbe, 52'hcb11b633e79d3, 52'he02844877fe1c, 52'h93bf68af6f201,
    52'ha025012809404, 52'h0008004002001, 52'h0420210108084, 52'hf807c03e01f00,
    52'h1ef0f787bc3de, 52'h0f787bc3de1ef, 52'hf88fc47e23f11, 52'h0840420210108,
    52'h8fbc7de3ef1f7, 52'h0210108084042, 52'hf007803c01e00, 52'hf11788bc45e22,
    52'h2101080840420, 52'h3fe1ff0ff87fc, 52'hfc07e03f01f80, 52'he227113889c44,
    52'h1080840420210, 52'h1ff0ff87fc3fe, 52'hf08f847c23e11, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'he7d624aad6400, 52'hbe584ee48f54e, 52'h047118c3e205a, 52'ha83262ef2d465,
    52'h8d125693722ba, 52'hf1ba5591822ac, 52'h34bd2110215cf, 52'h269fc403c5cb8,
    52'hc37abca90a84e, 52'h70a0aeea89a8e, 52'h354e38109e511, 52'h440ccb1d8711b,
    52'h27da3004dc09f, 52'hb4e4f6fa46280, 52'hf4f921545a0d1, 52'h3ec99f98ef8b8,
    52'h05226dc47d4ff, 52'h6c379626a7a34, 52'h9d1355a5712ab, 52'hc6f1f4ca14c62,
    52'h3627dab35bdf3, 52'h7037d5ea26cb1, 52'hce615d5096419, 52'h8b4ee333e2e6b,
    52'h9481bf19f5a71, 52'h36e95e120b523, 52'h49170a43ec190, 52'h9f1fc4c538bc3,
    52'h913ae3f915b73, 52'h8b36b491cebe0, 52'h8f9fbdf7a8b61, 52'h7634756f67b6b,
    52'h185a29374c03d, 52'ha9d608b098278, 52'h921d15b9d952e, 52'h5907ea51dedd0,
    52'h11130e0eeecc3, 52'hbcd55741387c7, 52'h0450dac3c7cf6, 52'hf1aa3691740fa,
    52'he170cb2542b1a, 52'h50cefe6cac0e8, 52'hf30550f4a076c, 52'hd7c50698cb45c,
    52'h95dcd97d200e3, 52'h2d3d998991c66, 52'h8e24e5546018b, 52'hd9500d9a280bd,
    52'h37a2c2b4aa8a2, 52'hcea9e8f2d4bba, 52'h9a0566a2c399c, 52'hc6b178c9dc59a,
    52'hd90f823be991c, 52'h28ecbec5cbf70, 52'h9c7a2f02ec091, 52'hf7e742b8e55a3,
    52'he6dc4407fe7ba, 52'hdbad17fe3444e, 52'hc2406005fa540, 52'h30dd1f4cbc4b7,
    52'habd1e8b259cb6, 52'haac7d9b16bde5, 52'hc32a21a8c5fd4, 52'hc04480043ab02,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000,
    52'h0000000000000, 52'h0000000000000, 52'h0000000000000, 52'h0000000000000
  };

  // verilator lint_on UNUSEDPARAM
endpackage
