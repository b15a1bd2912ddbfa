"""What every service needs. It knows no mall vocabulary."""
