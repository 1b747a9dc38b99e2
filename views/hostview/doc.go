// Package hostview renders hosts, with their secrets and access.
package hostview
