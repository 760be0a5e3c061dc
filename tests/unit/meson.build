foreach name : ['machine', 'perf', 'statistics', 'text_in', 'text_out']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: [driver_dep, cmocka_dep]),
    suite: 'unit',
  )
endforeach

test(
  'shape',
  executable('test_shape', 'test_shape.c', dependencies: [driver_dep, cmocka_dep]),
  args: files('../fixtures/kinds/kinds.c'),
  suite: 'unit',
  timeout: 120,
)

test('wrapper', find_program('wrapper.sh'), args: pktpgo_cc, suite: 'unit')
