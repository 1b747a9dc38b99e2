// Package batchview renders batches and their rows.
package batchview
