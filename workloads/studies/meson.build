# Only a study's workload, or a test, asks for these.
study = {'build_by_default': false, 'c_args': subject_args + dpdk_include_args}

study_programs = {
  'pktpgo-study-dispatch': study + {
    'sources': bench_loop + files('dispatch.c', 'study.c'),
    'include_directories': bench_include,
    'dependencies': [hooks_dep, size_list_dep, vhost_dep],
    'link_args': ['-pthread', '-ldl'],
  },
  'pktpgo-study-fill': study + {
    'sources': files('buffers.c', 'fill.c', 'study.c'),
    'dependencies': [hooks_dep, pktcpy_dep],
  },
}

if dpdk_dep.found()
  study_programs += {
    'pktpgo-sweep': study + {
      'sources': bench_sizes + files('buffers.c', 'one_site.c', 'study.c'),
      'include_directories': bench_include,
      'dependencies': [hooks_dep, size_list_dep, vhost_dep.partial_dependency(includes: true)],
    },
    'pktpgo-study-sweep': study + {
      'sources': files('buffers.c', 'study.c', 'sweep.c'),
      'dependencies': [hooks_dep, pktcpy_dep],
    },
    'pktpgo-study-pool': study + {
      'sources': files('pools.c', 'pools_dpdk.c', 'pools_ours.c', 'pools_transfer.c', 'study.c'),
      'dependencies': [hooks_dep, pool_dep, dpdk_dep.partial_dependency(link_args: true)],
      'link_args': '-pthread',
    },
  }
endif
