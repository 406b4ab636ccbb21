select stage, count
from funnel
