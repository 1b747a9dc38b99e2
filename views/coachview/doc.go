// Package coachview renders the live page on which a person teaches or helps a run.
package coachview
