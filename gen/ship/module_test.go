package ship

import "testing"

func TestImageNameIsOneThatDockerTakes(t *testing.T) {
	for module, want := range map[string]string{"my_shop": "my_shop", "shop-mcp": "shop-mcp", "shop_": "shop", "_My Shop": "my-shop", "_": "server"} {
		if got := (Module{Name: module}).ImageName(); got != want {
			t.Errorf("%s is named %s, want %s", module, got, want)
		}
	}
}
