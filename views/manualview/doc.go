// Package manualview renders the manual and the API's reference.
package manualview
