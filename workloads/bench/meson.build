bench_programs = {}
