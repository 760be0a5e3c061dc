test(
  'guide',
  executable('test_guide', 'test_guide.c', dependencies: [driver_dep, cmocka_dep]),
  suite: 'guide',
)

# Each build gets histograms of its own: SEED COMPILER FLAG...
generate_guide = executable('generate_guide', 'generate.c', dependencies: driver_dep)
foreach build : [
  '1 gcc -O3 -march=native', '2 gcc -O2', '3 gcc -O0',
  '4 clang-19 -O2 -DPKTCPY_WIDTH=64', '5 clang-22 -O3 -march=native',
]
  test(
    'guided copies equal memcpy, seed ' + build, files('property.sh'),
    args: [generate_guide] + build.split(),
    suite: ['guide', 'once'], timeout: 120,
  )
endforeach

# A test of tests/copy, which needs guides too: SEED FILES FAMILY
foreach run : ['1 4 gcc', '1 3 clang']
  test(
    'copies are right in generated callers, seed ' + run, files('../copy/callers.sh'),
    args: [generate_guide] + run.split(),
    suite: ['copy', 'guide', 'once'], timeout: 300,
  )
endforeach
