"""Who is here, and the tables that they share. It knows neither terminals nor SSH."""
