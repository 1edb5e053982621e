terraform {
  required_providers {
    tutorial = { source = "example.com/tfsettle/tutorial" }
  }
}

provider "tutorial" {
  cloud_file = "cloud.json"
  default_tags {
    tags = { env = "prod" }
  }
}

resource "tutorial_endpoint" "shop" {
  name   = "Shop"
  policy = <<-EOT
    {"Statement": [{"Effect": "Allow", "Action": ["shop:Get"], "Resource": "*"}]}
  EOT
  tags   = { team = "web" }

  listener {
    name   = "web"
    port   = 443
    source = "2001:DB8:0::/48"
  }

  timeouts {
    create = "20m"
  }
}
