// Package runview renders runs, their results and their fixes.
package runview
