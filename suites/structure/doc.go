// Package structure holds tests only. They give a declaration for each of 25 public reports
// of a perpetual diff, and for each class of DiffSuppressFunc in the AWS provider 6.46.0.
//
// testdata/reports.jsonl has a line for each report: a configuration, the service's answer,
// whether the two mean the same, and a near miss. These lines and the
// classes are model-labelled.
package structure
