// Package signinview renders the pages that lead to a session: set-up, joining and signing in.
package signinview
