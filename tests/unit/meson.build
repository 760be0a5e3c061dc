foreach name : ['statistics', 'text_in', 'text_out']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: [driver_dep, cmocka_dep]),
    suite: 'unit',
  )
endforeach

test('wrapper', find_program('wrapper.sh'), args: pktpgo_cc, suite: 'unit')
