package web

func documentRoutes(d Deps) []route {
	return []route{}
}
