PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
TEACH := .venv/.teach
AXE := .venv/node_modules/axe-core/axe.min.js
# Hidden, because Wine links to the whole disk, and Jupyter Book would follow the link for ever.
WINDOWS := _build/.windows
# Each notebook's cells stay together on one worker, and the slow notebooks start first.
# The workers fill the cores already, so more threads would only wait for each other.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadscope --no-loadscope-reorder
PACKAGE_TESTS := bayesnotes $(addprefix tests/,basics belief columns data display experiments inputs naive_bayes stored)

.PHONY: book test lab lint refresh audit mutants bench pdf slides quizzes test-browser test-other-browsers term assignments marks test-grading test-oldest test-newest test-windows pin

book: $(READY)
	rm -rf _build/html _build/.doctrees
	$(BIN)/jupyter-book build . -W -n --keep-going -q

test: $(READY)
	$(PYTEST) $(OPTIONS)

lab: $(READY)
	$(BIN)/jupyter lab book/start.ipynb

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: $(READY)
	$(BIN)/python -m tools.verify.refresh $(OPTIONS) $(FILES)

audit: $(READY)
	$(PYTEST) --audit book README.md

mutants: $(READY)
	rm -rf _build/mutants
	OMP_NUM_THREADS=1 $(BIN)/mutmut run
	$(BIN)/python -m tools.measure.mutants
	$(MAKE) refresh FILES=book/appendix/verification.ipynb

bench: $(READY)
	$(BIN)/python -m tools.measure.benchmarks $(PARTS)
	$(MAKE) refresh FILES="book/appendix/speed.ipynb README.md"

pdf: book
	$(BIN)/python -m tools.publish.pdf

slides: $(READY)
	rm -rf _build/slides
	$(BIN)/python -m tools.publish.slides.folder

quizzes: $(READY)
	$(BIN)/python -m tools.publish.quiz_export

test-browser: book $(AXE)
	$(BIN)/pytest tests/publish/browser

test-other-browsers: book
	SE_OFFLINE=true SE_AVOID_STATS=true xvfb-run -a -s "-screen 0 1400x1000x24" \
		$(BIN)/pytest tests/publish/other_browsers $(OPTIONS)

term: $(READY)
	$(BIN)/python -m tools.teach.term $(NUMBER)
	$(BIN)/python -m tools.verify.refresh book/assignments/*.ipynb

assignments: $(TEACH)
	$(BIN)/python -m tools.teach.graders

marks: $(TEACH)
	$(BIN)/python -m tools.teach.graders "$(ASSIGNMENT)"
	$(BIN)/python -m tools.teach.marks "$(ASSIGNMENT)" "$(SUBMISSIONS)" --class-list "$(CLASS)" \
		--column "$(COLUMN)" $(if $(LIMIT),--seconds "$(LIMIT)")

test-grading: $(TEACH)
	$(BIN)/pytest -n 2 tests/teach/grading

# The package alone, at both ends of the versions that it declares.
test-oldest test-newest: test-%: $(READY)
	$(BIN)/uv venv -q --clear --python $(PYTHON) _build/$*
	$(BIN)/uv pip install -q --compile-bytecode --python _build/$* -r pyproject.toml \
		--resolution $(if $(filter oldest,$*),lowest-direct,highest)
	$(BIN)/uv pip install -q --python _build/$* --group test
	_build/$*/bin/python -m pytest -n 2 -p no:tools.verify.plugin $(PACKAGE_TESTS)

# Windows' own Python, under Wine. numpy needs Microsoft's C library, and nothing needs .NET or HTML.
test-windows $(WINDOWS)/.ready: export WINEPREFIX := $(CURDIR)/$(WINDOWS)/wine
test-windows $(WINDOWS)/.ready: export WINEDLLOVERRIDES := ucrtbase=n,b;mscoree,mshtml=
test-windows $(WINDOWS)/.ready: export WINEDEBUG := -all
# Without stored bytecode, each of the many processes would compile the libraries again.
test-windows: export PYTHONDONTWRITEBYTECODE :=
# Wine 8 cannot hand Python a file for its output, so that goes through a pipe.
# The test with a dask cluster does not end under it.
test-windows: SHELL := bash -o pipefail
test-windows: $(WINDOWS)/.ready
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 wine $(WINDOWS)/python/python.exe -m pytest \
		-n 2 --dist loadscope --no-loadscope-reorder -k 'not dask_cluster' \
		$(or $(FILES),tests/windows $(PACKAGE_TESTS)) </dev/null 2>&1 | cat

# It keeps the present pins where they still fit.
pin: $(READY)
	for list in requirements requirements-teach; do \
		$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-annotate \
			--custom-compile-command "make pin" $$list.in -o $$list.txt || exit; \
	done

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) tools/check_python.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	$(BIN)/python -m pip install -q --no-deps --no-build-isolation -e .
	touch $@

$(TEACH): requirements-teach.txt $(READY)
	$(BIN)/python -m pip install -q -r requirements-teach.txt
	touch $@

# Wine 8 can load neither Python 3.12 nor the pinned rpds-py and pydantic.
$(WINDOWS)/.ready: requirements.txt requirements-teach.txt | $(READY)
	@for program in wine micromamba; do command -v $$program >/dev/null || \
		{ echo "make test-windows needs $$program. Install it, and put it on the path."; exit 1; }; done
	rm -rf $(WINDOWS) && mkdir -p $(WINDOWS)
	wine winecfg -v win10
	CONDA_OVERRIDE_WIN=10 micromamba create -q -y --platform win-64 --override-channels \
		-c conda-forge -p "$(CURDIR)/$(WINDOWS)/python" python=3.11
	printf 'rpds-py==0.18.0\npydantic==2.6.4\npydantic-core==2.16.3\n' > $(WINDOWS)/overrides.txt
	$(BIN)/uv pip install -q --python-platform windows --python-version 3.11 \
		--target $(WINDOWS)/python/Lib/site-packages --overrides $(WINDOWS)/overrides.txt \
		-r requirements.txt -r requirements-teach.txt pip
	touch $@

$(AXE): | $(READY)
	npm install --silent --no-save --no-audit --prefix .venv axe-core@4.14.1
