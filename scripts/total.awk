# Sums the closing lines of cargo test, Playwright and pytest over the logs of scripts/test.

FNR == 1 { failed_before = failed }

/^test result: / || /^  [0-9]+ (passed|failed|flaky|skipped|did not run)( \(.*\))?$/ ||
/^(=+ )?[0-9]+ [a-z]+(, [0-9]+ [a-z]+)* in [0-9.]+s/ {
  for (i = 1; i < NF; i++) {
    if ($i !~ /^[0-9]+$/) continue
    if ($(i + 1) ~ /^passed/) passed += $i
    if ($(i + 1) ~ /^(failed|flaky|error)/) failed += $i
    if ($(i + 1) ~ /^(skipped|ignored|did)/) skipped += $i
  }
}

# A part that fails with no failing test, such as a linter or a build, counts as one failure.
/^--- .*: FAILED after/ && failed == failed_before { failed++ }

END {
  printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
  exit failed > 0
}
