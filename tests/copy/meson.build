test(
  'pktcpy at every size and alignment',
  executable('exercise', 'exercise.c', 'guarded.c', c_args: subject_args, dependencies: pktcpy_dep),
  suite: 'copy', timeout: 120,
)

foreach case : [
  'strict', 'folding', 'wrapper', 'address', 'lines', 'prefetch', 'sse2', 'avx2', 'width64',
  'avx512_compiles', 'avx512', 'neon',
]
  test('pktcpy ' + case, files('builds.sh'), args: case, suite: ['copy', 'once'], timeout: 120)
endforeach
