# A thin front for Meson. ARGS are passed on: make pgo ARGS=--quick, make test ARGS='--suite unit'.
.PHONY: pgo tune tool test lint clean help
.NOTPARALLEL:

help:
	@echo 'make pgo    tune the built-in data path, and compare memcpy with rte_memcpy'
	@echo 'make tune   search for its fastest build'
	@echo 'make tool   only build build/pktpgo'
	@echo 'make test   run every test'
	@echo 'make lint   run the linters'
	@echo 'make clean  remove the build folders; out/ stays'

pgo: tool
	build/pktpgo run --out out $(ARGS)
	@mkdir -p reports && ln -sfn ../out/report reports/latest

tune: tool
	@scripts/set-up tune
	build/pktpgo tune --out out $(ARGS)
	@mkdir -p reports && ln -sfn ../out/report reports/latest

tool:
	@scripts/set-up build pgo
	@test -f build/build.ninja || meson setup build >/dev/null || meson setup build
	ninja -C build tools

test:
	@scripts/set-up build pgo tune test
	@test -f build/build.ninja || meson setup build
	@meson configure build -Dtests=enabled
	@test -f build-sanitized/build.ninja || meson setup build-sanitized -Dtests=enabled \
		-Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1 -Ddebug=false
	ninja -C build
	ninja -C build-sanitized
	@scripts/test $(ARGS)

lint:
	@scripts/set-up build pgo test lint
	@test -f build/build.ninja || meson setup build -Dtests=enabled
	scripts/lint

clean:
	rm -rf build build-sanitized
